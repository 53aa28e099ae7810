from django.urls import include, path

from lobby.challenges import views as challenges
from lobby.friends import views as friends
from lobby.host_links import views as host_links
from lobby.page import views as page
from lobby.rooms import views as rooms

urlpatterns = [
    path("lobby/", page.lobby, name="lobby"),
    path("lobby/score/<int:opponent_id>/", page.score),
    path("lobby/answer/<slug:challenge_id>/", challenges.answer, name="answer-challenge"),
    path("bots/", include("lobby.bots.urls")),
    path("", include("lobby.classes.urls")),
    path("friend/<str:token>/", friends.friend, name="friend"),
    path("friend/<str:token>/qr.svg", friends.friend_qr),
    path("host/", host_links.own_link, name="host-link"),
    path("host/<slug:secret>/", host_links.take_over, name="take-over"),
    path("invite/<slug:challenge_id>/", challenges.invite, name="invite"),
    path("invite/<slug:challenge_id>/qr.svg", challenges.invite_qr, name="invite-qr"),
    path("room/<str:typed>/", rooms.room, name="room"),
    path("room/<str:typed>/qr.svg", rooms.room_qr, name="room-qr"),
]
