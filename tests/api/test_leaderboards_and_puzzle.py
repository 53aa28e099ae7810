from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import Position, format_fen
from games.models import DaysRating, LadderRating, Player
from games.results.queries.ladder import ANCHORS
from games.results.queries.leaderboards import PLACES_SHOWN
from games.training.puzzles.days import at_offset
from tests.accounts.factories import account, finished_computer_game, rated_account
from tests.api.schema import ask
from tests.factories import bot, client_of, guest
from tests.lobby.tournaments.factories import running
from tests.vectors import SHORTEST_WIN

pytestmark = pytest.mark.django_db


def test_ratings_go_as_deep_as_the_page_and_then_have_only_the_visitor(client):
    banned, hidden, *_, last = (rated_account(f"P{n}", 2000 - n) for n in range(PLACES_SHOWN + 3))
    Player.objects.filter(pk=banned.pk).update(banned=True)
    running(hidden)
    board = ask(own := client_of(last), "leaderboards/ratings/")
    page = own.get("/leaderboards/").context["ratings"]
    assert [(row["place"], str(row["rating"])) for row in board["places"]] == [
        (place, row.label) for place, row in page.places
    ]
    assert board["places"][0]["player"] == {"id": None, "name": "Anonymous", "bot": False}
    assert board["own"] == board["places"][PLACES_SHOWN]
    assert board["own"]["player"] == {"id": last.pk, "name": last.name, "bot": False}
    assert ask(client, "leaderboards/ratings/") == {"places": board["places"][:-1], "own": None}
    assert ask(client_of(banned), "leaderboards/ratings/")["own"]["place"] is None


def test_each_pace_has_its_own(client, player):
    settled = {"deviation": 60, "opponents": 5, "played_at": timezone.now()}
    DaysRating.objects.create(player=account("Slow"), **settled)
    boards = (ask(client, "leaderboards/ratings/", pace=pace) for pace in ("live", "days"))
    assert [[row["player"]["name"] for row in one["places"]] for one in boards] == [
        ["Maple"],
        ["Slow"],
    ]


def test_quickest_wins_list_accounts_and_tell_a_guest_their_own(player):
    game = finished_computer_game(player, SHORTEST_WIN, level=2)
    finished_computer_game(visitor := guest(), SHORTEST_WIN, level=2)
    board = ask(own := client_of(visitor), "leaderboards/scores/", level=2)
    (first,) = board["places"]
    assert (first["place"], first["player"]["id"], first["game"]) == (1, player.pk, game.pk)
    assert (board["own"]["place"], board["own"]["moves"]) == (None, first["moves"])
    for other in {"level": 1}, {"level": 2, "variant": "most-boards"}:
        assert ask(own, "leaderboards/scores/", **other) == {"places": [], "own": None}
    running(player)
    assert ask(own, "leaderboards/scores/", level=2)["places"][0]["player"]["id"] is None


def test_the_ladder_has_the_bots_among_its_anchors(client):
    settled = {"rating": 9000, "deviation": 60, "games": 12, "played_at": timezone.now()}
    LadderRating.objects.create(player=(deep := bot()), variant="standard", **settled)
    first, *anchors = ask(client, "leaderboards/ladder/")["places"]
    assert first == {
        "player": {"id": deep.pk, "name": deep.name, "bot": True},
        "place": 1,
        "anchor": False,
        "rating": 9000,
        "provisional": False,
        "games": 12,
    }
    assert [(one["anchor"], one["player"]["bot"]) for one in anchors] == [(True, False)] * len(
        ANCHORS
    )
    assert len(ask(client, "leaderboards/ladder/", variant="most-boards")["places"]) == len(ANCHORS)


@pytest.mark.parametrize("offset", [-12 * 60, 14 * 60])
def test_the_daily_puzzle_is_the_pages_and_none_comes_early(client, monkeypatch, offset):
    moment = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: moment)
    client.cookies["utc_offset"], today = str(offset), at_offset(timezone.now(), offset).date()
    puzzle = ask(client, "puzzles/daily/")
    on_page = client.get(puzzle["url"]).context["page_data"]
    assert puzzle["day"] == str(on_page["day"]) == str(today)
    assert (puzzle["history"], puzzle["length"]) == (list(on_page["history"]), on_page["length"])
    assert puzzle["fen"] == format_fen(Position(puzzle["variant"]).play(*puzzle["history"]))
    assert puzzle.keys() - on_page.keys() == {"fen", "turn"}
    before, after = (ask(client, "puzzles/daily/", day=today + timedelta(n)) for n in (-1, 1))
    assert before["day"] == str(today - timedelta(1))
    assert after["refused"] == "not-found"
