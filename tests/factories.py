"""Players and games for tests, made through the real actions."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connections
from django.test import Client
from django.utils import timezone

from games.base.refusals import RefusalError
from games.engine import Mark, Move, Variant
from games.models import Game, Player
from games.models.player import GUEST_KEY
from games.play import timing
from games.play.actions import moves, start
from games.play.actions.start_ladder import start_ladder_game
from games.results.queries.ladder import ANCHORS
from games.sockets.tokens import hash_of, new_token


def guest(name="Quiet Otter"):
    return Player.objects.create(name=name)


def bot(name="Deep Toe", owner=None):
    """Its token is in `token`."""
    if owner is None:
        user = User.objects.create(username=f"owner-of-{name}")
        owner = Player.objects.create(name=f"Maker {user.pk}", user=user)
    token = new_token()
    made = Player.objects.create(
        name=name, owner=owner, token_hash=hash_of(token), shows_games=True
    )
    made.token = token
    return made


def ladder_game(x, o, *, variant="standard", played=""):
    """Either side may be an anchor's key in place of a bot."""
    side, own, other = (Mark.O, o, x) if isinstance(x, str) else (Mark.X, x, o)
    anchors = {anchor.key: anchor for anchor in ANCHORS}
    opponent = anchors[other] if isinstance(other, str) else other.pk
    game = start_ladder_game(own.pk, side, opponent, Variant(variant), timezone.now())
    return play(game, played)


def client_of(player):
    """An HTTP client whose session is this player's."""
    client = Client()
    if player.user:
        client.force_login(player.user)
    elif player.is_pupil:
        client.post("/card/", {"card": player.memberships.get().card})
    else:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    return client


def session_key_of(player):
    return client_of(player).cookies["sessionid"].value


def computer_game(player=None, *, side=Mark.X, level=1, variant="standard", played=""):
    game = start.start_computer_game(
        player or guest(), timezone.now(), variant=variant, level=level, side=side
    )
    game.moves = played
    game.deadline = timing.next_deadline(game)
    game.save()
    return game


def same_device_game(player=None, *, variant="standard", played=""):
    game = start.start_same_device_game(player or guest(), timezone.now(), variant=variant)
    return play(game, played)


def online_game(x=None, o=None, *, time_control="", variant="standard", played="", **options):
    x, o = x or guest("Quiet Otter"), o or guest("Amber Lynx")
    game = start.start_online_game(
        x.pk, o.pk, timezone.now(), variant=variant, time_control=time_control, **options
    )
    return play(game, played)


def play(game, played, now=None):
    """Play moves, each by whoever's turn it is. They take no time unless `now` is given."""
    game = Game.objects.with_players().get(pk=game.pk)
    for move in played.split():
        mover = game.player_id(game.turn)
        at = now or game.turn_started_at
        if game.is_ladder and game.is_computers_turn:
            game = moves.play_computer_move(game.id, at, Move.parse(move), game.version)
        else:
            game = moves.play_move(game.id, at, mover, move, game.ply)
    return game


def after(game, seconds):
    """The moment this long into the game's current turn."""
    return game.turn_started_at + timedelta(seconds=seconds)


@contextmanager
def refused(code, match=None):
    with pytest.raises(RefusalError, match=match) as caught:
        yield
    assert caught.value.code == code


def race(*calls):
    """Run calls at once, each on its own thread and connection. A refusal is returned."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        except RefusalError as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
