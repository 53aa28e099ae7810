import itertools

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.ai.book import look_up
from games.engine import Mark, Move, Position, format_fen
from games.engine.records import read_records
from games.engine.symmetry import ALL_SYMMETRIES
from games.models import Game, Player
from games.play.actions.delete import delete_game
from games.play.actions.finish import resign
from games.players.actions.merge import merge_guest
from games.study.openings import site_results
from games.study.openings.names import name_of_line
from games.study.records.actions import import_games
from tests.accounts.factories import account
from tests.factories import client_of, computer_game, guest, online_game, same_device_game
from tests.vectors import ENDGAMES, GAMES

pytestmark = pytest.mark.django_db

PAST_THE_BOOK = "b5 e2 b1 a7 g4 d9 i3 c8 h6 f2"


@pytest.fixture(autouse=True)
def nothing_counted(monkeypatch):
    monkeypatch.setattr(site_results, "_counted", {})


def ask(client, moves="", **fields):
    return client.get("/api/v1/openings/", {"moves": moves.replace(" ", ","), **fields}).json()


def by_move(client, moves, key, **fields):
    return {one["move"]: one[key] for one in ask(client, moves, **fields)["moves"] if one[key]}


def lost_by(side, game):
    return resign(game.pk, timezone.now(), game.player_id(Mark(side)))


def imported(player, text):
    (game,) = import_games(player, timezone.now(), read_records(text))
    return game


@pytest.mark.parametrize("variant", ["standard", "most-boards"])
@pytest.mark.parametrize("moves", ["", "e5", "e5 e1", "i9 i4"])
def test_every_legal_move_has_the_books_score_here_and_on_the_analysis_board(
    client, variant, moves
):
    answer = ask(client, moves, variant=variant)
    book = look_up(Position(variant).play(*moves.split())).moves
    expected = [(str(option.move), round(100 * option.score, 1)) for option in book]
    assert answer["book"]
    assert [(one["move"], one["score"]) for one in answer["moves"]] == expected
    for longer in "", "on":
        fields = {"variant": variant, "moves": moves, "longer": longer}
        analysis = client.post("/analysis/scores/", fields).json()
        assert [(one["move"], one["score"]) for one in analysis["options"]] == expected
        assert analysis["book"]
    assert not Player.objects.exists()


def test_past_the_book_the_search_answers(client):
    answer = ask(client, ENDGAMES[0]["moves"])
    assert not answer["book"]
    assert {one["move"] for one in answer["moves"]} == set(ENDGAMES[0]["values"])
    assert {"move": "e9", "score": 100, "proof": "win"}.items() <= answer["moves"][0].items()


def test_moves_that_differ_only_by_symmetry_share_a_name_and_a_row(client):
    first = ask(client)["moves"]
    assert len({one["like"] for one in first}) == len({one["name"] for one in first}) == 15
    replies = ask(client, "e5")
    assert replies["name"] == "Centre opening"
    assert {(one["like"], one["name"]) for one in replies["moves"]} == {
        ("e1", "Corner reply"),
        ("e2", "Edge reply"),
    }


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("e5 e1 a9", "Centre opening: Corner reply"),
        ("e1 a5", "Centre to corner: Return reply"),
        ("e2 b2", "Centre to edge: Same-board reply"),
        ("a1 a2", "Corner opening: Near-edge reply"),
        ("a2 b3", "Corner to near edge: Near-corner reply"),
        ("a3 c7", "Corner to next corner: Opposite-corner reply"),
        ("a5 e6", "Corner to centre: Edge reply"),
        ("a6 f7", "Corner to far edge: Far-corner reply"),
        ("a9 i3", "Corner to opposite corner: Next-corner reply"),
        ("b1 a8", "Edge to near corner: Far-edge reply"),
        ("b2 b5", "Edge opening: Centre reply"),
        ("b4 d8", "Edge to next edge: Next-edge reply"),
        ("b5", "Edge to centre"),
        ("b7 g5", "Edge to far corner: Centre reply"),
        ("b8 h2", "Edge to opposite edge: Return reply"),
        ("e4 d6", "Centre to edge: Opposite-edge reply"),
    ],
)
def test_a_line_has_one_name_however_it_is_turned(moves, name):
    line = list(map(Move.parse, moves.split()))
    assert {str(name_of_line(list(map(way.move, line)))) for way in ALL_SYMMETRIES} == {name}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"moves": "e5,a1"}, "O has to play in board e"),
        ({"moves": "<b>"}, "is not a move"),
        ({"moves": "e5," * 200}, "its moves cannot be read"),
        ({"variant": "chess"}, "its variant cannot be read"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(client, fields, cause):
    page, answer = (client.get(path, fields) for path in ("/openings/", "/api/v1/openings/"))
    assert (page.status_code, answer.status_code) == (400, 400)
    assert cause in page.text
    assert "<b>" not in page.text
    assert cause in answer.json()["message"]


def test_a_link_opens_as_a_chat_program_left_it(client):
    page = client.get("/openings/?variant=most-boards&amp;moves=E5%252Ce1.&fen=x")
    assert page.context["page_data"] == {"variant": "most-boards", "moves": ["e5", "e1"]}
    assert page.status_code == 200


def test_a_finished_game_has_no_moves(client):
    assert ask(client, GAMES[0]["moves"])["refused"] == "game-over"


def test_programs_with_no_cookies_are_limited_by_their_own_address(settings):
    settings.LIMITS = settings.LIMITS | {"ANALYSES_A_MINUTE": 1}
    one, other = (Client(REMOTE_ADDR=f"192.0.2.{number}") for number in (1, 2))
    assert [ask(client).get("refused") for client in (one, one, other)] == [None, "limit", None]


class TestFairPlay:
    def test_a_player_in_a_live_game_gets_not_even_the_book(self):
        game = online_game(played="e5 e1")
        assert ask(client_of(game.x), "e5 e1")["refused"] == "playing"
        lost_by("x", game)
        assert ask(client_of(game.x), "e5 e1")["book"]

    def test_nobody_is_shown_a_rated_games_position(self, client):
        Game.objects.filter(pk=online_game(played=PAST_THE_BOOK).pk).update(rated=True)
        assert ask(client, PAST_THE_BOOK)["refused"] == "live-position"

    def test_ones_own_game_is_marked_as_helped_only_past_its_opening(self):
        client = client_of(computer_game(played=PAST_THE_BOOK).x)
        assert [ask(client, moves)["assisted"] for moves in ("b5", PAST_THE_BOOK)] == [False, True]
        assert Game.objects.get().assisted


class TestOwnResults:
    def test_every_kind_of_game_counts_for_its_side_however_it_was_turned(self):
        player = guest()
        lost_by("o", online_game(player, played="e5 e1"))
        lost_by("x", computer_game(player, played="e5 e9"))
        lost_by("x", online_game(o=player, played="e5 e3"))
        lost_by("x", computer_game(player, played="e5 e2"))
        imported(player, '[O "Quiet Otter"]\n[Result "1/2-1/2"]\n\ne5 e7 g1')
        both = {
            "x": {"games": 2, "wins": 1, "draws": 0},
            "o": {"games": 2, "wins": 1, "draws": 1},
        }
        edge = {"x": {"games": 1, "wins": 0, "draws": 0}}
        assert by_move(client_of(player), "e5", "yours") == {
            f"e{cell}": both if cell % 2 else edge for cell in (1, 2, 3, 4, 6, 7, 8, 9)
        }
        assert by_move(client_of(player), "e5 e3", "yours").keys() == {"c1", "c9"}
        assert by_move(client_of(player), "e5", "yours", variant="most-boards") == {}
        assert by_move(client_of(guest()), "e5", "yours") == {}

    def test_a_game_with_no_result_of_theirs_does_not(self):
        player = guest()
        computer_game(player, played="e5 e1")
        lost_by("x", online_game(player, played="e5"))  # so it is aborted
        lost_by("x", same_device_game(player, played="e5 e1"))
        imported(player, '[Result "1-0"]\n\ne5 e1 a1')
        client = client_of(player)
        client.post("/analysis/play/", {"level": 1, "moves": "e5 e2"})
        lost_by("x", Game.objects.get(given_plies=2))
        assert by_move(client, "", "yours") == {}

    def test_they_follow_a_merge_and_a_deletion(self):
        game, owner = lost_by("x", computer_game(played="e5 e1")), account()
        merge_guest(game.x, owner)
        assert by_move(client_of(owner), "", "yours").keys() == {"e5"}
        delete_game(owner, game.pk)
        assert by_move(client_of(owner), "", "yours") == {}

    def test_a_look_up_takes_the_same_few_queries_at_any_position_and_history(self):
        client, counts = client_of(player := guest()), set()
        ask(client)  # the day's first visit is noted
        for played in "e5 e1", "e5 e2 b3", "a1 a2":
            lost_by("x", computer_game(player, played=played))
            for moves in "", "e5", "e5 e2 b3 c4":
                with CaptureQueriesContext(connection) as queries:
                    assert ask(client, moves)["moves"]
                counts.add(len(queries))
        assert len(counts) == 1
        assert counts.pop() <= 5


class TestSiteResults:
    def shown(self, moves=""):
        site_results.count_site_results()
        return by_move(Client(), moves, "site")

    def play(self, pairs, played="e5 e1", loser="o"):
        for x, o in pairs:
            lost_by(loser, online_game(x, o, played=played))

    def test_a_crowds_games_are_shown_in_round_figures_for_the_mover(self):
        pairs = list(itertools.combinations([guest() for _ in range(6)], 2))
        self.play(pairs[:-1])
        assert self.shown() == {}
        self.play(pairs[-1:], "e5 e9")
        self.play(pairs[-1:], "e5 e2", loser="x")
        assert self.shown() == {"e5": {"games": 10, "score": 94}}
        corners = {f"e{cell}": {"games": 10, "score": 0} for cell in (1, 3, 7, 9)}
        assert self.shown("e5") == corners

    def test_one_players_games_are_never_shown_however_many_they_are(self):
        keen, others = guest(), [guest() for _ in range(12)]
        self.play([(keen, one) for one in others] + [(one, keen) for one in others])
        self.play(itertools.pairwise(others[:10]))
        assert self.shown() == {}

    def test_nor_is_a_crowd_in_which_most_games_are_one_players(self):
        keen, others = guest(), [guest() for _ in range(11)]
        self.play(itertools.pairwise(others))
        self.play((keen, one) for one in others[:10])
        assert self.shown().keys() == {"e5"}
        self.play([(others[10], keen)])
        assert self.shown() == {}
        keen.delete()
        assert self.shown().keys() == {"e5"}

    def test_nor_are_those_of_a_few_friends(self):
        self.play(itertools.permutations([guest() for _ in range(5)], 2))
        assert self.shown() == {}

    def test_only_online_games_count(self):
        for _ in range(12):
            lost_by("x", computer_game(played="e5 e1"))
            lost_by("x", same_device_game(played="e5 e1"))
            imported(guest(), '[Result "1-0"]\n\ne5 e1')
        assert self.shown() == {}


class TestReview:
    def page(self, game, viewer):
        return client_of(viewer).get(f"/play/{game.pk}/review/").text

    def test_it_names_the_opening_and_links_to_the_last_position_in_the_book(self):
        game = lost_by("x", online_game(played=PAST_THE_BOOK))
        moves = PAST_THE_BOOK.split()
        kept = next(n for n in range(10) if not look_up(Position().play(*moves[: n + 1])))
        side, number = game.turn_after(kept), kept // 2 + 1
        own, theirs = (self.page(game, game.player(mark)) for mark in (side, side.other))
        link = f'?variant=standard&amp;moves={",".join(moves[:kept])}">Edge to centre: Return reply'
        assert link in own
        assert f"You left the opening book at move {number}." in own
        assert f"{side.name} left the opening book at move {number}." in theirs

    def test_a_game_that_ended_in_the_book_never_left_it(self):
        game = lost_by("x", computer_game(played="e5 e1"))
        assert 'moves=e5,e1">Centre opening: Corner reply' in self.page(game, game.x)
        assert "left the opening book" not in self.page(game, game.x)

    def test_a_position_that_was_set_up_has_no_opening(self):
        game = imported(player := guest(), f"{format_fen(Position().play('e5'))}\ne1 a1")
        assert "/openings/?" not in self.page(game, player)
