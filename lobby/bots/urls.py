from django.urls import path

from lobby.bots import guide, views

urlpatterns = [
    path("", views.bots, name="bots"),
    path("write/", guide.write_a_bot, name="write-a-bot"),
]
