"""The periodic work of every part of the site, which each server process runs."""

from accounts import jobs as accounts
from cave.operating import daily
from cave.server import garbage, metrics
from games.alerts import jobs as alerts
from games.play import jobs as play
from games.players import jobs as players
from games.sockets import jobs as sockets
from games.study.openings import jobs as openings
from games.study.reviews import jobs as reviews
from lobby.bots import jobs as bots
from lobby.challenges import jobs as challenges
from lobby.chat import jobs as chat
from lobby.names import jobs as names
from lobby.page import jobs as lobby_page
from lobby.tournaments import jobs as tournaments

_GAMES = sockets, players, play, alerts, reviews, openings
_LOBBY = lobby_page, challenges, chat, names, tournaments, bots
_SITE = accounts, metrics, garbage, daily
JOBS = [job for part in (*_GAMES, *_LOBBY, *_SITE) for job in part.JOBS]
