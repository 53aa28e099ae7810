"""The analysis board's routes, and the rules of fair play on every route to the computer."""

import msgspec
import pytest
from django.urls import reverse
from django.utils import timezone

from games.ai.review import REVIEWER_VERSION, review_game
from games.engine import Position, format_fen
from games.engine.records import read_records
from games.models import Game, Mode, Player, Review
from games.play.actions.finish import resign
from games.study.records.actions import import_games
from tests.factories import client_of, computer_game, guest, online_game, play, same_device_game
from tests.vectors import ENDGAMES, GAMES

pytestmark = pytest.mark.django_db

LIVE = "e5 e1 a5 e2 b5 e9 i3 c7 g4 d6"
SAME_POSITION = {
    "the same moves": {"moves": LIVE},
    "transposed": {"moves": "e5 e2 b5 e1 a5 e9 i3 c7 g4 d6"},
    "mirrored": {"moves": "e5 e3 c5 e2 b5 e7 g1 a9 i6 f4"},
    "turned": {"moves": "e5 e3 c5 e6 f5 e7 g9 i1 a2 b8"},
    "as a position": {"fen": format_fen(Position().play(*LIVE.split()))},
    "with a free choice": {"fen": format_fen(Position().play(*LIVE.split()))[:-1] + "-"},
    "in the other variant": {"moves": LIVE, "variant": "most-boards"},
    "a move before": {"moves": LIVE[:-3]},
    "a move after": {"moves": f"{LIVE} f1"},
}


def scores(client, **position):
    return client.post(reverse("analysis-scores"), position).json()


def play_on(client, **fields):
    return client.post(reverse("play-on"), {"level": 3, **fields})


def review_of(client, moves):
    """Ask for the stored review of someone else's imported game."""
    (record,) = read_records(moves)
    (game,) = import_games(guest(), timezone.now(), [record])
    done = msgspec.to_builtins(list(review_game(record.start, record.moves)))
    Review.objects.create(game=game, reviewer_version=REVIEWER_VERSION, moves=done)
    return client.post(reverse("review-progress", args=[game.id])).json()


def rated_game(played):
    game = online_game(played=played)
    Game.objects.filter(pk=game.pk).update(rated=True)
    return game


def test_every_legal_move_is_scored_and_no_player_is_created(client):
    assert client.get(reverse("analysis"), {"moves": "e5,E1"}).status_code == 200
    answer = scores(client, moves=ENDGAMES[0]["moves"])
    assert {option["move"] for option in answer["options"]} == set(ENDGAMES[0]["values"])
    assert answer["options"][0] == {"move": "e9", "score": 100, "proof": "win"}
    assert answer["line"][0] == "e9"
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"moves": "e5 a1"}, "at move 1, O has to play in board e"),
        ({"fen": "<b>"}, "nine boards of nine cells"),
        ({"variant": "chess"}, "its variant cannot be read"),
        ({"moves": "e5 " * 200}, "its moves cannot be read"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(client, position, cause):
    page = client.get(reverse("analysis"), position)
    assert page.status_code == 400
    assert cause in page.text
    assert "<b>" not in page.text
    assert cause in scores(client, **position)["message"]


def test_the_three_lines_begin_with_the_three_best_options(client):
    answer = scores(client, moves=LIVE)
    firsts = [line[0] for line in (answer["line"], *answer["alternatives"])]
    assert firsts == [option["move"] for option in answer["options"][:3]]


def set_up(first_boards, turn, board):
    return f"{'/'.join([*first_boards.split(), *['.' * 9] * 9][:9])} {turn} {board}"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        (set_up("xx.......", "o", "-"), "X has 2 marks and O has 0"),
        (set_up("xxxooo...", "x", "-"), "board a is won by both sides"),
        (set_up("xxxoo....", "o", "1"), "the board to play, a, is closed"),
    ],
)
def test_an_impossible_set_up_is_refused_with_its_cause(client, fen, cause):
    assert cause in client.post(reverse("analysis-position"), {"fen": fen}).json()["message"]


def test_checking_a_set_up_gives_no_help_and_costs_nothing():
    own, fen = computer_game(played=LIVE), SAME_POSITION["as a position"]["fen"]
    answer = client_of(own.x).post(reverse("analysis-position"), {"fen": fen.upper()})
    assert answer.json() == {"fen": fen}
    assert not is_assisted(own)


def test_a_finished_position_has_no_scores_and_cannot_be_played_on(client):
    assert scores(client, moves=GAMES[0]["moves"])["refused"] == "game-over"
    assert play_on(client, moves=GAMES[0]["moves"]).status_code == 400
    assert not Game.objects.exists()


def test_analyses_are_limited(settings):
    settings.LIMITS = settings.LIMITS | {"ANALYSES_A_MINUTE": 1}
    client = client_of(guest())
    assert [scores(client, moves=ENDGAMES[0]["moves"]).get("refused") for _ in "12"] == [
        None,
        "limit",
    ]


@pytest.mark.parametrize(("fields", "computer"), [({}, "o"), ({"computer_first": "on"}, "x")])
def test_playing_on_starts_an_assisted_game(client, fields, computer):
    fen = format_fen(Position().play("e5"))
    response = play_on(client, fen=fen, moves="E1", **fields)
    game = Game.objects.get(mode=Mode.COMPUTER, assisted=True, level=3)
    assert response.url == game.get_absolute_url()
    assert (game.start, game.moves, game.computer_side) == (fen, "e1", computer)


def test_a_player_in_a_live_game_gets_no_help_until_it_ends():
    game = online_game(played="a1 a2")
    client = client_of(game.x)
    assert scores(client, moves="e5")["refused"] == "playing"
    assert review_of(client, "e5")["refused"] == "playing"
    assert "until your online game ends" in play_on(client, moves="e5").text
    resign(game.id, timezone.now(), game.x_id)
    assert "options" in scores(client, moves="e5")


@pytest.mark.parametrize("disguise", SAME_POSITION)
def test_nobody_gets_help_on_a_live_rated_position(client, disguise):
    rated_game(LIVE)
    assert scores(client, **SAME_POSITION[disguise])["refused"] == "live-position"
    assert "A rated game is being played" in play_on(client, **SAME_POSITION[disguise]).text


def test_importing_a_live_game_gives_no_review_until_it_moves_on(client):
    game = rated_game(LIVE[:-6])
    assert review_of(client, LIVE)["refused"] == "live-position"
    play(game, "g4 d6 f1 a1")
    assert "review" in review_of(client, LIVE)


def test_openings_and_casual_games_stay_open_to_analysis(client):
    rated_game("e5 e1 a5 e2")
    online_game(played=LIVE)
    assert "options" in scores(client, moves="e5 e1 a5 e2")
    assert "options" in scores(client, moves=LIVE)


def is_assisted(game):
    return Game.objects.get(pk=game.pk).assisted


@pytest.mark.parametrize("disguise", SAME_POSITION)
def test_analysing_ones_own_computer_game_marks_it_assisted_and_says_so_once(disguise):
    own, anothers = computer_game(played=LIVE), computer_game(played=LIVE)
    client, position = client_of(own.x), SAME_POSITION[disguise]
    assert [scores(client, **position)["assisted"] for _ in range(2)] == [True, False]
    assert (is_assisted(own), is_assisted(anothers)) == (True, False)


@pytest.mark.parametrize("moves", ["", "e5", "e5 e3 c5", LIVE[:-6], "e5 e2"])
def test_its_opening_is_free_on_every_route(moves):
    own = computer_game(played=LIVE)
    assert scores(client_of(own.x), moves=moves)["assisted"] is False
    assert play_on(client_of(own.x), moves=moves).status_code == 302
    assert "review" in review_of(client_of(own.x), moves or "e5")
    assert not is_assisted(own)


def test_so_is_a_two_player_game():
    own = same_device_game(guest(), played=LIVE)
    assert scores(client_of(own.x), moves=LIVE)["assisted"]
    assert is_assisted(own)


def test_reviewing_a_copy_of_it_marks_it_too():
    own = computer_game(played=LIVE)
    assert review_of(client_of(own.x), f"{LIVE} f1")["assisted"]
    assert is_assisted(own)


def test_and_so_does_playing_on_from_it():
    own = computer_game(played=LIVE)
    client = client_of(own.x)
    assert "now marked as helped" in client.get(play_on(client, moves=LIVE).url).text
    assert is_assisted(own)


def test_a_position_that_it_has_left_behind_is_free_on_every_route():
    own = computer_game(played=f"{LIVE} f1 a9")
    client = client_of(own.x)
    assert scores(client, moves=LIVE)["assisted"] is False
    assert "marked as helped" not in client.get(play_on(client, moves=LIVE).url).text
    assert review_of(client, LIVE)["assisted"] is False
    assert not is_assisted(own)
