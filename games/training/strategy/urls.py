from django.urls import path

from games.training.strategy import views

urlpatterns = [
    path("", views.contents, name="strategy"),
    path("<slug:slug>/", views.chapter, name="strategy-chapter"),
]
