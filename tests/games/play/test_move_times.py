"""How long each move took."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine import Mark, Move
from games.models import Game, Offer
from games.play.actions import moves, outages, start
from games.play.timing import claimable_at
from tests.factories import (
    after,
    client_of,
    computer_game,
    guest,
    online_game,
    play,
    refused,
    same_device_game,
)
from tests.games.play.tables import accept, fresh, offer, with_both_there

pytestmark = pytest.mark.django_db


def move(game, text, seconds, think_ms=None):
    mover = game.player_id(game.turn)
    return fresh(moves.play_move(game.id, after(game, seconds), mover, text, game.ply, think_ms))


def reply(game, text):
    return moves.play_computer_move(game.id, after(game, 2), Move.parse(text), game.version)


@pytest.mark.parametrize("clock", ["", "1+0", "45+30", "3d"])
def test_every_online_move_is_timed_from_the_start_of_its_turn(clock):
    game = online_game(time_control=clock)
    for text, seconds in ("e5", 12.34), ("e1", 0), ("a9", 40):
        game = move(game, text, seconds)
    assert (game.move_seconds, game.move_times) == ([12.3, 0, 40], "123 0 400")


@pytest.mark.parametrize(("think_ms", "seconds"), [(2800, 2.8), (0, 2.5), (9000, 3)])
def test_a_time_is_what_the_clock_took(think_ms, seconds):
    game = move(online_game(time_control="1+0", played="e5 e1"), "a9", 3, think_ms)
    assert (game.move_seconds[-1], game.x_ms) == (seconds, 60_000 - 1000 * seconds)


def test_it_is_stored_by_the_moves_own_statement(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        game = online_game(time_control="2+1", played="e5 e1")
    with CaptureQueriesContext(connection) as queries:
        moves.play_move(game.id, after(game, 4), game.x_id, "a9", 2)
    assert (len(queries), fresh(game).move_seconds) == (1, [0, 0, 4])


def test_a_move_that_is_refused_or_sent_again_adds_no_time():
    game = move(online_game(), "e5", 5)
    with refused("repeated"):
        moves.play_move(game.id, after(game, 1), game.x_id, "e5", 0)
    with refused("illegal"):
        move(game, "a1", 2)
    assert move(game, "e1", 3).move_seconds == [5, 3]


@pytest.mark.parametrize("clock", ["", "3+2", "1d"])
def test_an_outage_is_left_out(clock):
    game = online_game(time_control=clock, played="e5 e1")
    down, up = after(game, 4), after(game, 3604)
    outages.give_back_site_outage(down, up, up)
    assert fresh(play(game, "a9", up + timedelta(seconds=3))).move_seconds[-1] == 7


def test_a_takeback_takes_its_moves_times_and_starts_the_turn_again():
    game = move(move(move(online_game(), "e5", 1), "e1", 2), "a9", 3)
    offer(game, Mark.O, Offer.TAKEBACK)
    game = accept(game, Mark.X, Offer.TAKEBACK, seconds=20)
    assert move(game, "e2", 4).move_seconds == [1, 4]


def test_the_wait_for_an_invited_player_is_nobodys_time():
    game = move(online_game(time_control="1+0", by_invitation=True), "e5", 7200)
    assert move(with_both_there(game), "e1", 6).move_seconds == [None, 6]


def test_a_game_from_before_there_were_times_has_them_from_now_on():
    game = online_game(played="e5 e1")
    Game.objects.update(move_times="")
    assert move(fresh(game), "a9", 8).move_seconds == [None, None, 8]


def test_an_absence_is_not_counted_down_if_the_flag_falls_first():
    slow, quick = (online_game(time_control=one, played="e5 e1") for one in ("2+1", "1+0"))
    quick = play(move(quick, "a9", 2), "i5")
    assert claimable_at(slow, Mark.X, after(slow, 1)) == after(slow, 60)
    assert claimable_at(quick, Mark.X, after(quick, 1)) is None


class TestAlone:
    def test_only_the_persons_moves_are_timed_and_undo_takes_them_back(self):
        game = reply(move(computer_game(), "e5", 5), "e1")
        game = reply(move(game, "a9", 6), "i5")
        assert game.move_seconds == [5, None, 6, None]
        game = moves.undo(game.id, after(game, 30), game.x_id, 4)
        assert move(game, "a1", 2).move_seconds == [5, None, 2]

    @pytest.mark.parametrize(("think_ms", "seconds"), [(4200, 4.2), (0, None), (10**9, 86_400)])
    def test_the_page_says_how_long_a_game_lay_closed(self, think_ms, seconds):
        assert move(same_device_game(), "e5", 86_400, think_ms).move_seconds == [seconds]

    def test_moves_that_a_game_was_given_have_none(self):
        terms = {"variant": "standard", "level": 1, "side": Mark.X, "moves": "e5 e1"}
        game = start.start_computer_game(guest(), timezone.now(), **terms)
        assert move(game, "a9", 3).move_seconds == [None, None, 3]


class TestOnADevice:
    def upload(self, game, played, **fields):
        body = {"key": uuid4().hex, "id": game.id, "variant": "standard", "moves": played.split()}
        body |= {"assisted": False, "resigned": False, "level": 1, "computer_side": "o"}
        client = client_of(game.x)
        return client.post("/play/upload/", body | fields, content_type="application/json")

    @pytest.fixture
    def game(self):
        return reply(move(reply(move(computer_game(), "e5", 5), "e1"), "a9", 6), "i5")

    def test_its_times_follow_the_servers(self, game):
        self.upload(game, "e5 e1 a9 i5 e3 c7 g1", think_ms=[None] * 4 + [1500, 900, 2, 7000])
        assert fresh(game).move_seconds == [5, None, 6, None, 1.5, None, None]

    @pytest.mark.parametrize(
        ("played", "think_ms", "last"), [("a1", [], None), ("a9 i1", [None, None, 9000], 9)]
    )
    def test_a_move_that_was_undone_there_leaves_no_time(self, game, played, think_ms, last):
        self.upload(game, f"e5 e1 {played}", think_ms=think_ms, undone=[game.move_list])
        assert fresh(game).move_seconds[:3] == [5, None, last]

    def test_a_time_that_cannot_be_true_loses_no_move(self, game):
        self.upload(game, "e5 e1 a9 i5 e3", think_ms=[None] * 4 + [10**14])
        assert fresh(game).move_seconds == [5, None, 6, None, None]
