"""Which moves of a game are a player's own, and all that follows from it."""

import msgspec
import pytest
from django.urls import reverse
from django.utils import timezone

from games.ai.review import REVIEWER_VERSION, summarise
from games.engine import Mark, Position, format_fen
from games.models import BestScore, Game, Mode, Review, SoloRating
from games.play.actions.finish import resign
from games.play.actions.moves import play_move, undo
from games.results.queries.statistics import tallies_of
from games.study.insights.queries import latest_played
from games.study.reviews.signals import review_finished
from tests.accounts.factories import wins_for
from tests.factories import client_of, computer_game, guest, online_game, same_device_game
from tests.games.study.test_key_moments import MOVES, reviewed

pytestmark = pytest.mark.django_db

#: X blunders at each of three moves.
BLUNDERS = reviewed((90, 60), (60, 40), (40, 10))
PLAYED = " ".join(MOVES[: len(BLUNDERS)])
WIN = wins_for("x")[0].split()


def play_on(player, level=5, **fields):
    response = client_of(player).post(reverse("play-on"), {"level": level, **fields})
    return Game.objects.get(pk=response.url.split("/")[2])


def with_review(game):
    now = timezone.now()
    Game.objects.filter(pk=game.pk).update(
        moves=PLAYED, result="o", reason="resignation", finished_at=now, deadline=None
    )
    game.refresh_from_db()
    moves = msgspec.to_builtins(BLUNDERS)
    Review.objects.create(game=game, reviewer_version=REVIEWER_VERSION, moves=moves)
    review_finished.send(Review, game=game, moves=BLUNDERS, now=now)
    return game


def told(game):
    return client_of(game.x).post(reverse("review-progress", args=[game.pk])).json()


def practised(player):
    return sorted(player.exercises.values_list("ply", flat=True))


def say_side(player, game, side):
    return client_of(player).post(reverse("own-side", args=[game.pk]), {"side": side})


def test_moves_from_a_link_are_not_practised_scored_or_called_yours():
    game = with_review(play_on(player := guest(), moves=" ".join(MOVES[:4])))
    answer = told(game)
    assert practised(player) == [4]
    assert [one["ply"] for one in answer["moments"] + answer["faults"]] == [4, 4]
    assert answer["review"]["accuracy"]["x"] == summarise(BLUNDERS[4:]).accuracy[Mark.X]
    texts = [move["played"]["explanation"]["text"] for move in answer["review"]["moves"][::2]]
    assert [text.split()[0] for text in texts] == ["X", "X", "You"]


def test_a_game_that_is_resigned_as_it_was_given_has_nothing_of_yours():
    game = with_review(play_on(player := guest(), moves=PLAYED))
    answer = told(game)
    assert (practised(player), answer["moments"], answer["faults"]) == ([], [], [])
    assert answer["review"]["turning_point"] is None
    assert answer["review"]["accuracy"] == {"x": None, "o": None}


def test_a_helped_game_that_opens_like_an_earlier_one_is_all_yours():
    computer_game(player := guest(), played=PLAYED)
    game = computer_game(player)
    Game.objects.filter(pk=game.pk).update(assisted=True)
    with_review(game)
    assert practised(player) == [0, 2, 4]


def test_a_given_move_that_is_taken_back_is_yours_to_make():
    game = play_on(player := guest(), moves=" ".join(MOVES[:4]))
    assert undo(game.pk, timezone.now(), player.pk, 4).given_plies == 2


def test_two_players_on_one_device_are_asked_which_side_they_were():
    game = with_review(same_device_game(player := guest()))
    page = reverse("review", args=[game.pk])
    assert "Which side were you?" in client_of(player).get(page).text
    assert "Which side were you?" not in client_of(guest()).get(page).text
    assert practised(player) == []
    for side, plies, subject in [
        ("x", [0, 2, 4], "You"),
        ("both", [0, 2, 4], "X"),
        ("neither", [], "X"),
        ("x", [0, 2, 4], "You"),
    ]:
        assert say_side(player, game, side).url == page
        assert practised(player) == plies
        assert told(game)["faults"][0]["text"].split()[0] == subject
    say_side(player, game, "o")
    assert (practised(player), told(game)["faults"]) == ([], [])


def test_only_the_holder_of_both_seats_says_so(client):
    shared, online = same_device_game(), online_game()
    assert say_side(shared.x, shared, "purple").status_code == 400
    assert say_side(guest(), shared, "x").status_code == 404
    assert say_side(online.x, online, "o").status_code == 404
    assert client.post(reverse("own-side", args=[shared.pk]), {"side": "x"}).status_code == 404
    assert not Game.objects.exclude(own_side="").exists()


def test_an_export_carries_both_facts_to_an_import(client):
    game = play_on(player := guest(), moves="e5 e1 a5")
    resign(game.pk, timezone.now(), player.pk)
    address = reverse("export-game", args=[game.pk])
    assert "CaveSide" not in client.get(address).text
    client_of(guest()).post(reverse("import-games"), {"text": client_of(player).get(address).text})
    copy = Game.objects.get(mode=Mode.IMPORTED)
    assert (copy.own_side, copy.given_plies) == ("o", 3)


@pytest.mark.parametrize("level", [5, "match"])
@pytest.mark.parametrize(
    "given",
    [{"moves": " ".join(WIN[:-1])}, {"fen": format_fen(Position().play(*WIN[:-1]))}],
    ids=["moves", "position"],
)
def test_a_win_that_was_handed_over_counts_for_nothing(given, level):
    game = play_on(player := guest(), level, **given)
    assert play_move(game.pk, timezone.now(), player.pk, WIN[-1], game.ply).result == "x"
    assert {(tally.games, tally.best_streak) for tally in tallies_of(player)} == {(0, 0)}
    assert (BestScore.objects.count(), SoloRating.objects.count()) == (0, 0)
    assert not latest_played(player)
    assert "Played on" in client_of(player).get(reverse("history")).text
