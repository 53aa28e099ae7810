"""The page "Write a bot"."""

from importlib.resources import files

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_PROGRAM = '"codingame:python bot.py"'
_TOKEN = "CAVE_BOT_TOKEN=YOUR_TOKEN"


def write_a_bot(request: HttpRequest) -> HttpResponse:
    examples, site = files("lobby.bots.examples"), request.build_absolute_uri("/")
    code = {
        "install": f"pip install {settings.PACKAGE or '.'}",
        "bot": examples.joinpath("bot.py").read_text("utf-8"),
        "match": f"cave match {_PROGRAM} level:1 --games 10 --save games.txt",
        "connect": f"{_TOKEN} cave bot --site {site} --ladder {_PROGRAM}",
        "client": examples.joinpath("client.py").read_text("utf-8"),
        "run_client": f"{_TOKEN} python client.py {site}",
    }
    return render(request, "bots/write.html", {"code": code, "has_package": bool(settings.PACKAGE)})
