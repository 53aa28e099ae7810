from typing import Any

from django.urls import re_path

from games.study.reviews.consumers import ReviewConsumer

_consumer: Any = ReviewConsumer.as_asgi()

sockets: list[Any] = [re_path(r"^ws/review/(?P<game_id>[A-Za-z0-9]{1,32})/$", _consumer)]
