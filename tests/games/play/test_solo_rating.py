"""Which games move a solo rating, and that nothing but playing on can save it."""

import json
import random
import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from games.ai.ladder import level_rating
from games.engine import Mark, Move, Position, Variant
from games.models import BestScore, Game, SoloRating
from games.play.actions import moves, offers, stakes, start
from games.play.actions.delete import delete_game
from games.play.actions.finish import resign
from games.players.actions.merge import merge_guest
from games.ratings.solo import Solo
from games.results.queries.solo import solo_standing
from tests.accounts.factories import account, wins_for
from tests.computer.node import run_on_a_games_page
from tests.factories import client_of, computer_game, guest, race
from tests.games.play.tables import fresh
from tests.vectors import GAMES

pytestmark = pytest.mark.django_db
STANDARD = Variant.STANDARD
WIN, LOSS = (wins_for(side)[0].split() for side in "xo")
DRAW = next(
    g["moves"].split() for g in GAMES if (g["variant"], g["result"]) == ("standard", "draw")
)
#: X has made two moves, and then three.
BEFORE_STAKE, AT_STAKE = WIN[:4], WIN[:6]


@pytest.fixture
def player():
    return guest()


def begin(player, line=(), level=2):
    game = start.start_computer_game(
        player, timezone.now(), variant=STANDARD, level=level, side=Mark.X
    )
    return play_to(game, line)


def play_to(game, line):
    game = fresh(game)
    for move in line[game.ply :]:
        if game.is_computers_turn:
            game = moves.play_computer_move(game.id, timezone.now(), Move.parse(move), game.version)
        else:
            game = moves.play_move(game.id, timezone.now(), game.x_id, move, game.ply)
    return game


def solo_of(player):
    standing = solo_standing(player)
    return standing and standing.solo


def after(*scores):
    """A newcomer's rating after these results as X against level 2."""
    solo = Solo()
    for score in scores:
        solo = solo.after(score, level_rating(2, STANDARD), Mark.X)
    return solo


def line_of(played, **fields):
    return {
        "key": uuid4().hex,
        "id": uuid4().hex[:12],
        "revision": 1,
        "variant": "standard",
        "level": 2,
        "computer_side": "o",
        "moves": played,
        "assisted": False,
        "resigned": False,
        "stakes_shown": True,
    } | fields


def upload(player, line):
    answer = client_of(player).post("/play/upload/", line, content_type="application/json")
    assert answer.status_code == 200
    return answer.json()


def analyse(game):
    moves.mark_games_helped(game.x, [game.position], timezone.now())


WAYS_OUT = {
    "resign": lambda game: resign(game.id, timezone.now(), game.x_id),
    "undo": lambda game: moves.undo(game.id, timezone.now(), game.x_id, game.ply),
    "hint": lambda game: moves.take_hint(game.id, timezone.now(), game.x_id, game.moves),
    "delete": lambda game: delete_game(game.x, game.id),
    "start another": lambda game: begin(game.x),
    "stay away": lambda game: stakes.leave_idle_games(timezone.now() + timedelta(hours=25)),
}


def test_each_result_moves_a_guests_rating(player, django_assert_num_queries):
    assert solo_standing(player) is None
    for line in WIN, DRAW, LOSS:
        game = begin(player, line)
    with django_assert_num_queries(1):
        standing = solo_standing(player)
    assert standing.solo == after(1, 0.5, 0)
    assert standing.label == f"{standing.solo.rating}?"
    assert standing.last_change == game.solo_change == standing.solo.rating - after(1, 0.5).rating
    assert standing.peak == max(after(1).rating, after(1, 0.5).rating)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_way_out_is_free_before_the_third_move_and_a_loss_after_it(player, way):
    WAYS_OUT[way](begin(player, BEFORE_STAKE))
    assert solo_of(player) is None
    WAYS_OUT[way](begin(player, AT_STAKE))
    assert solo_of(player) == after(0)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_game_that_was_left_is_lost_only_once(player, way):
    game = begin(player, AT_STAKE)
    begin(player)
    WAYS_OUT[way](fresh(game))
    assert solo_of(player) == after(0)


@pytest.mark.parametrize(("helped_after", "rating"), [(BEFORE_STAKE, None), (AT_STAKE, after(0))])
def test_a_win_with_help_gains_nothing(player, helped_after, rating):
    game = begin(player, helped_after)
    WAYS_OUT["hint"](game)
    assert play_to(game, WIN).result == "x"
    assert solo_of(player) == rating


@pytest.mark.parametrize("way", ["start another", "stay away"])
@pytest.mark.parametrize(("line", "score"), [(WIN, 1), (DRAW, 0.5), (LOSS, 0)])
def test_a_player_who_comes_back_gets_the_games_own_result(player, way, line, score):
    game = begin(player, line[:6])
    WAYS_OUT[way](game)
    play_to(game, line)
    assert solo_of(player) == after(score)


def test_a_pause_and_games_that_are_not_rated_cost_nothing(player):
    begin(player, AT_STAKE)
    stakes.leave_idle_games(timezone.now() + timedelta(hours=23))
    start.start_same_device_game(player, timezone.now(), variant=STANDARD)
    start.start_computer_game(
        player, timezone.now(), variant=STANDARD, level=1, side=Mark.X, moves="e5 e1"
    )
    assert solo_of(player) is None


def test_of_many_games_opened_at_once_only_one_is_ever_unpaid_for(player):
    for game in [begin(player) for _ in range(4)]:
        play_to(game, AT_STAKE)
    assert solo_of(player) == after(0, 0, 0)


@pytest.mark.parametrize("way", [way for way in WAYS_OUT if way != "resign"])
def test_an_unstaked_game_is_never_charged_as_abandoned(player, way):
    game = begin(player)
    Game.objects.update(solo_state="")
    WAYS_OUT[way](play_to(game, AT_STAKE))
    assert solo_of(player) is None


def test_an_unstaked_game_counts_if_it_is_finished(player):
    game = begin(player)
    Game.objects.update(solo_state="")
    play_to(game, WIN)
    assert solo_of(player) == after(1)


@pytest.mark.django_db(transaction=True)
def test_a_game_that_ends_as_another_starts_counts_once(player):
    game = begin(player, WIN[:-1])
    race(lambda: play_to(game, WIN), lambda: begin(player), lambda: begin(player))
    assert solo_of(player) == after(1)


class TestUploads:
    def test_a_game_counts_once_even_if_it_is_deleted_between_uploads(self, player):
        line = line_of(WIN)
        for revision in 1, 1, 2:
            upload(player, line | {"revision": revision})
        for again in line, line | {"id": None}, line | {"key": uuid4().hex}:
            delete_game(player, Game.objects.get().id)
            upload(player, again)
        assert solo_of(player) == after(1)

    def test_a_second_line_of_a_game_does_not_count(self, player):
        game = begin(player, LOSS)
        upload(player, line_of(WIN, id=game.id))
        assert (Game.objects.count(), solo_of(player)) == (2, after(0))

    @pytest.mark.parametrize(("helped_at", "rating"), [(4, None), (6, after(0))])
    def test_help_on_a_device_costs_what_it_would_online(self, player, helped_at, rating):
        upload(player, line_of(WIN, assisted=True, helped_at=helped_at))
        assert solo_of(player) == rating

    def test_an_undo_on_a_device_cannot_be_hidden(self, player):
        game = begin(player, AT_STAKE)
        upload(player, line_of(WIN[:2], id=game.id, undone=[AT_STAKE]))
        assert solo_of(player) == after(0)

    def test_uploads_with_no_stakes_shown_count_only_when_finished(self, player):
        for played in AT_STAKE, WIN:
            line = line_of(played)
            del line["stakes_shown"]
            upload(player, line)
        assert solo_of(player) == after(1)

    def test_match_me_is_held_to_the_ladder(self, player):
        answer = upload(player, line_of(WIN, matched_rating=9999, level=5))
        assert answer["game"]["matched"]
        assert Game.objects.get().opponent_rating == level_rating(5, STANDARD)
        alone = line_of([], matched_rating=800, level=None, computer_side=None)
        refusal = client_of(player).post("/play/upload/", alone, content_type="application/json")
        assert refusal.json()["refused"] == "bad-message"

    def test_an_upload_with_no_matched_rating_can_carry_on_a_game_against_match_me(self, player):
        game = begin(player, AT_STAKE, level="match")
        upload(player, line_of(WIN, id=game.id, level=game.level, stakes_shown=False))
        stored = Game.objects.get()
        assert (stored.matched, stored.solo_state) == (True, "counted")

    @pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
    def test_a_device_works_out_what_the_server_will_say(self, player):
        chance, lines, sent, reports = random.Random(1), [], [], []
        for _ in range(70):
            going = [(line, whole) for line, whole in lines if line["moves"] != whole]
            if len(going) < 3:
                terms = {"level": chance.randint(1, 5), "computer_side": chance.choice("xo")}
                going = [(line_of([], **terms), chance.choice([WIN, DRAW, LOSS]))]
                going[0][0]["stakes_shown"] = chance.random() < 0.9
                lines += going
            line, whole = chance.choice(going)
            if chance.random() < 0.2 and not line["assisted"]:
                line |= {"assisted": True, "helped_at": len(line["moves"])}
            line["moves"] = whole[: len(line["moves"]) + chance.choice([2, 4, 30, 81])]
            line["revision"] += 1
            outcome = Position().play(*line["moves"]).outcome
            sent.append(line | {"result": outcome and outcome.result})
            reports.append(upload(player, line)["solo"])

        on_device = run_on_a_games_page(Path(__file__).with_name("follow-stakes.js"), sent)
        states = set()
        for ours, theirs in zip(reports, on_device, strict=True):
            assert (ours["solo"], ours["peak"]) == (theirs["solo"], theirs["peak"])
            for game_id, stake in ours["games"].items():
                assert stake == theirs["games"][game_id] | {"is_quickest": False}
                states.add(stake["state"])
        assert states >= {"open", "staked", "left", "helped", "counted"}


class TestMatchMe:
    def test_it_follows_the_rating_through_a_rematch_and_sets_no_best_score(self, player):
        options = {"mode": "computer", "level": "match", "side": "x", "variant": "standard"}
        client_of(player).post("/play/", options)
        game = play_to(Game.objects.get(), WIN)
        assert game.opponent_rating == Solo().opponent(STANDARD, Mark.X)
        rematch = offers.make_offer(game.id, timezone.now(), player.pk, "rematch").rematch
        assert (rematch.matched, rematch.o) == (True, player)
        assert rematch.opponent_rating == solo_of(player).opponent(STANDARD, Mark.O)
        assert not BestScore.objects.exists()

    def test_its_win_does_not_inherit_a_deleted_best_score(self, player):
        level = begin(player, WIN, level="match").level
        delete_game(player, begin(player, WIN, level=level).id)
        assert not BestScore.objects.exists()

    @pytest.mark.parametrize(("rating", "level"), [(100, 1), (9000, 5)])
    def test_its_level_is_the_nearest(self, player, rating, level):
        SoloRating.objects.create(player=player, rating=rating, peak=rating)
        assert begin(player, level="match").level == level

    def test_it_has_its_name_wherever_the_game_is_shown(self, player):
        game, client = begin(player, WIN, level="match"), client_of(player)
        for path in game.get_absolute_url(), "/history/", f"/play/{game.id}/export/":
            assert "Computer, Match me" in client.get(path).text
        assert "against Match me" in client.get("/profile/").text


def test_only_its_player_sees_the_rating():
    player, other = account(), guest()
    SoloRating.objects.create(player=player, rating=1234, games=50, peak=1234)
    game = begin(player, WIN, level="match")
    rating = str(solo_of(player).rating)
    paths = [game.get_absolute_url(), f"/play/solo/?game={game.id}", "/profile/"]
    assert all(rating in client_of(player).get(path).text for path in paths)
    for stranger in client_of(other), Client():
        assert stranger.get(paths[1]).json()["games"] == {}
        page = stranger.get(paths[0])
        assert "solo" not in page.context
        told = json.dumps(page.context["welcome"])
        assert rating not in told
        assert str(game.opponent_rating) not in told
        assert "olo rating" not in stranger.get(player.get_absolute_url()).text


def test_starting_another_game_says_what_it_has_cost(player):
    begin(player, AT_STAKE)
    options = {"mode": "computer", "level": "2", "side": "x", "variant": "standard"}
    told = "Your unfinished game counts as a loss"
    assert told in client_of(player).post("/play/", options, follow=True).text
    assert told not in client_of(player).post("/play/", options, follow=True).text


class TestSigningIn:
    def test_an_account_with_no_rating_takes_the_guests(self, player):
        member = account()
        begin(player, WIN)
        merge_guest(player, member)
        assert (solo_of(player), solo_of(member)) == (None, after(1))

    def test_a_guests_games_count_on_top_of_an_accounts(self, player):
        member = account()
        begin(member, WIN)
        begin(player, DRAW)
        left = begin(player, AT_STAKE)
        computer_game(player)
        merge_guest(player, member)
        assert (solo_of(player), solo_of(member)) == (None, after(1, 0.5, 0))
        play_to(left, WIN)
        assert replace(solo_of(member), run=0) == replace(after(1, 0.5, 1), run=0)
