from django.urls import path
from django.views.generic import TemplateView

from lobby.bots import views

urlpatterns = [
    path("", views.bots, name="bots"),
    path("write/", TemplateView.as_view(template_name="bots/write.html"), name="write-a-bot"),
]
