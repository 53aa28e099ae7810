from typing import Any

from django.urls import re_path

from lobby.page.consumers import LobbyConsumer
from lobby.tournaments.consumers import TournamentConsumer

_consumer: Any = LobbyConsumer.as_asgi()
_tournament: Any = TournamentConsumer.as_asgi()

sockets: list[Any] = [
    re_path(r"^ws/lobby/$", _consumer, {"roster": True}),
    re_path(r"^ws/calls/$", _consumer),
    re_path(r"^ws/lobby/(?P<game_id>[A-Za-z0-9]{1,32})/$", _consumer),
    re_path(r"^ws/tournaments/(?P<id>[A-Za-z0-9]{12})/(?P<page>[1-9][0-9]{0,3})/$", _tournament),
    re_path(r"^ws/tournaments/(?P<id>[A-Za-z0-9]{12})/projector/$", _tournament),
]
