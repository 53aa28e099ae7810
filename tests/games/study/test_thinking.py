"""Thinking longer, with its searches shortened."""

import pytest

from games.ai.lines import Effort, rank_moves
from games.ai.search import Searcher
from games.engine import Position
from games.play.search_pool import Priority, SearchPool
from games.study.analysis import search as thinking
from tests.factories import client_of, computer_game, guest, online_game
from tests.games.study.test_analysis import LIVE, is_assisted, rated_game, scores

pytestmark = pytest.mark.django_db

EFFORT = Effort(position=2000, line=500)


@pytest.fixture(autouse=True)
def _short_thinks(monkeypatch):
    monkeypatch.setattr(thinking, "LONG", EFFORT)
    monkeypatch.setattr(thinking, "SLICE", 300)


def think_longer(client, moves=LIVE):
    return scores(client, moves=moves, longer="on")


def test_its_slices_add_up_to_the_whole_search(client):
    best, _ = rank_moves(Position().play(*LIVE.split()), EFFORT)
    answer = think_longer(client)
    assert [answer["line"], *answer["alternatives"]] == [list(map(str, m.line)) for m in best]


def test_a_reply_waits_for_one_slice_only(monkeypatch):
    pool, order, resume = SearchPool(threads=1, capacity=10), [], Searcher.resume

    def resume_as_a_player_moves(searcher, so_far, expansions):
        pool.submit(lambda: order.append("reply"), "player", Priority.REPLY)
        order.append(expansions)
        return resume(searcher, so_far, expansions)

    monkeypatch.setattr(thinking, "pool", pool)
    monkeypatch.setattr(Searcher, "resume", resume_as_a_player_moves)
    thinking.think_longer(Position(), "thinker")
    assert order[:12] == [300, "reply"] * 5 + [200, "reply"]


def test_it_is_limited_apart_from_ordinary_analysis(settings):
    settings.LIMITS = settings.LIMITS | {"LONG_THINKS_A_MINUTE": 1}
    client = client_of(guest())
    assert "options" in think_longer(client)
    assert "the limit is 1 longer think a minute" in think_longer(client)["message"]
    assert "options" in scores(client, moves=LIVE)


def test_only_so_many_run_at_once_and_being_turned_away_costs_nothing(settings):
    settings.LIMITS = settings.LIMITS | {"LONG_THINKS": 1, "LONG_THINKS_A_MINUTE": 1}
    first, second = guest(), guest()
    with thinking.long_search_slot(first.pk):
        assert "still thinking" in think_longer(client_of(first))["message"]
        assert "too busy" in think_longer(client_of(second))["message"]
    assert "options" in think_longer(client_of(second))


def test_one_that_runs_out_of_time_marks_no_game_and_frees_its_place(monkeypatch):
    own = computer_game(played=LIVE)
    client = client_of(own.x)
    with monkeypatch.context() as crowded:
        crowded.setattr(thinking, "TIMEOUT_SECONDS", -1)
        assert think_longer(client)["refused"] == "busy"
    assert not is_assisted(own)
    assert think_longer(client)["assisted"]
    assert is_assisted(own)


def test_fair_play_holds_for_it(client):
    assert think_longer(client_of(online_game(played="a1 a2").x), "e5")["refused"] == "playing"
    rated_game(LIVE)
    assert think_longer(client)["refused"] == "live-position"
