"""Which moves a review opens on, and the turning point that a game's ending is told."""

from dataclasses import replace
from uuid import uuid4

import msgspec
import pytest
from django.urls import reverse
from django.utils import timezone

from games.ai import Proof
from games.ai.review import REVIEWER_VERSION, Explanation, Fact, Grade, MoveReview, Verdict
from games.engine import Mark, Position
from games.models import Game, Review
from games.play.actions.finish import resign
from games.play.actions.start import start_computer_game
from games.study.reviews.key_moments import KeyMoments
from games.training.lessons.course import LESSONS
from tests.factories import client_of, computer_game, guest, online_game
from tests.games.ai.reviewed_games import BEFORE_G9
from tests.games.study.jobs import NEXT

MOVES = BEFORE_G9.split()


def reviewed(*scores):
    """X's moves, each as the best score and the played one's. O is faultless."""
    position, reviews = Position(), []
    for ply, move in enumerate(MOVES[: 2 * len(scores)]):
        best, played = scores[ply // 2]
        if position.turn is Mark.O:
            best = played = 100 - played
        other = next(str(one) for one in position.legal_moves if str(one) != move)
        verdict = Verdict(move, played, None)
        options = (verdict,)
        best, proof = (50, Proof.DRAW) if best == "draw" else (best, None)
        if best > played:
            why = Explanation((Fact.LEADS_TO_WEAK_CENTRE,), {"move": move}, (move, MOVES[ply + 1]))
            grade = Grade.BLUNDER if best - played >= 15 else Grade.INACCURACY
            verdict = replace(verdict, grade=grade, explanation=why)
            options = (Verdict(other, best, proof), verdict)
        reviews.append(MoveReview(position.turn, verdict, options, (options[0].move,)))
        position = position.play(move)
    return reviews


def moments_of(scores, result="o", you=Mark.X, given=0):
    reviews = reviewed(*scores)
    moves = " ".join(MOVES[: len(reviews)])
    game = Game(variant="standard", moves=moves, result=result, given_plies=given)
    return KeyMoments(game, reviews, you)


@pytest.mark.parametrize(
    ("scores", "result", "turn"),
    [
        pytest.param([(50, 10), (55, 20), (20, 0)], "o", 1, id="the last real chance"),
        pytest.param([(90, 50), (50, 10)], "o", 1, id="a loss outweighs a lost lead"),
        pytest.param([(90, 50), ("draw", 0)], "o", 0, id="a win is worth more than a draw"),
        pytest.param([(50, 10), (40, 40), ("draw", 0)], "o", 2, id="a fault made good"),
        pytest.param([(90, 40), (40, 33)], "o", 0, id="a blunder before a slight fault"),
        pytest.param([(36, 36), (33, 27), (18, 0)], "o", 1, id="a slide"),
        pytest.param([(48, 36), (38, 38), (18, 0)], "o", 0, id="lost with no fault to show"),
        pytest.param([(10, 10), (10, 0)], "o", None, id="never a chance"),
        pytest.param([(50, 10), (80, 80)], "o", None, id="out of time while ahead"),
        pytest.param([(62, 45), (50, 50)], "o", None, id="resigned while level"),
        pytest.param([(90, 50), (50, 20)], "draw", 0, id="a draw turns on the lost lead"),
        pytest.param([(50, 10), (10, 10)], "x", None, id="won"),
        pytest.param([(50, 10)], "", None, id="no result"),
    ],
)
def test_the_turning_point(scores, result, turn):
    expected = None if turn is None else 2 * turn
    assert moments_of(scores, result).turning_point == expected


def test_a_game_that_is_given_up_just_as_the_opponent_errs_has_no_turning_point():
    fault, reply = reviewed((50, 10))
    slip = replace(reply, played=replace(reply.played, score=20))
    game = Game(variant="standard", moves=" ".join(MOVES[:2]), result="o")
    turns = [KeyMoments(game, [fault, last], Mark.X).turning_point for last in (reply, slip)]
    assert turns == [0, None]


def test_three_moments_at_most_come_in_the_order_of_the_game():
    moments = moments_of([(90, 70), (90, 40), (90, 60), (90, 74), (50, 34)]).in_order()
    assert [(one.ply, one.kind) for one in moments] == [
        (2, "fault"),
        (4, "fault"),
        (8, "turning-point"),
    ]


def test_a_forced_move_is_never_praised():
    assert moments_of([(50, 50)] * 17).in_order() == []


def test_moves_that_a_game_began_with_are_no_key_moments():
    scores = [(90, 40), (40, 33), (33, 10)]
    assert [one.ply for one in moments_of(scores).in_order()] == [0, 4]
    assert [one.ply for one in moments_of(scores, given=2).in_order()] == [2, 4]


def lost(game, *scores):
    resign(game.pk, timezone.now(), game.x_id)
    moves = msgspec.to_builtins(reviewed(*scores))
    Review.objects.create(game=game, reviewer_version=REVIEWER_VERSION, moves=moves)
    return game


def ask(player, game, name="turning-point"):
    return client_of(player).post(reverse(name, args=[game.pk])).json()


def test_the_ending_and_the_review_name_the_same_move(db):
    game = lost(computer_game(played="e5 e7 g7 g2"), (50, 50), (50, 10))
    assert ask(game.x, game)["turning_point"] == {
        "ply": 2,
        "text": "It turned when you sent O to the bottom-left board, "
        "and O could do better in the centre board.",
        "lesson": {"title": LESSONS["sacrifice"].title, "url": "/learn/?lesson=sacrifice"},
    }
    answer = ask(game.x, game, "review-progress")
    (moment,) = answer["moments"]
    assert (moment["kind"], moment["ply"], answer["review"]["turning_point"]) == (
        "turning-point",
        2,
        2,
    )
    assert moment["text"].startswith("You sent O ")


def test_an_onlooker_is_told_of_the_side_and_the_winner_of_nothing(db):
    game = lost(online_game(played="e5 e7 g7 g2"), (50, 50), (50, 10))
    assert ask(guest(), game)["turning_point"]["text"].startswith("It turned when X sent O ")
    assert ask(game.o, game) == {"turning_point": None}


def test_a_game_that_was_played_on_turns_among_its_own_moves(db):
    first = lost(computer_game(played="e5 e7"), (90, 40))
    again = start_computer_game(
        first.x, timezone.now(), variant="standard", level=1, side=Mark.X, moves="e5 e7"
    )
    Game.objects.filter(pk=again.pk).update(moves="e5 e7 g7 g2")
    assert ask(first.x, lost(again, (90, 40), (40, 33)))["turning_point"]["ply"] == 2


def test_asking_queues_the_review_under_the_rules_of_fair_play(db):
    game = computer_game(played="e5 e7")
    assert ask(game.x, game)["refused"] == "not-over"
    resign(game.pk, timezone.now(), game.x_id)
    assert ask(game.x, game) == NEXT
    assert Review.objects.get().requested_at
    Review.objects.all().delete()
    online_game(game.x)
    assert ask(game.x, game) == {"turning_point": None}
    assert ask(game.x, game, "review-progress")["refused"] == "playing"
    assert not Review.objects.exists()


def partly_reviewed(done):
    """A lost game in the queue, with its last moves reviewed. From 26, they settle its moments."""
    game = computer_game(played=" ".join(MOVES[:30]))
    resign(game.pk, timezone.now(), game.x_id)
    ask(game.x, game)
    moves = reviewed(*[(50, 50)] * 4, (70, 50), *[(50, 50)] * 9, (50, 10))
    for ply in range(10, 28, 2):  # only a move that was not forced can be praised
        moves[ply] = replace(moves[ply], options=(moves[ply].played, Verdict("a1", 10, None)))
    stored = msgspec.to_builtins(moves[30 - done :])
    Review.objects.update(moves=stored, done=done, claim=uuid4(), reviewer_version=REVIEWER_VERSION)
    return game


def test_the_key_moments_are_sent_once_they_are_settled_and_the_accuracy_only_with_the_rest(db):
    answers = []
    for done in 14, 26, 30:
        game = partly_reviewed(done)
        answers.append(ask(game.x, game, "review-progress") | ask(game.x, game))
        Review.objects.all().delete()
    waiting, early, whole = answers
    assert waiting == {"ahead": 0, "done": 14}
    assert early.keys() == {"ahead", "done", "moments", "assisted", "turning_point"}
    assert [one["kind"] for one in early["moments"]] == ["fault", "praise", "turning-point"]
    assert early.items() <= (whole | {"done": 26}).items()
    assert whole["review"]["accuracy"]["x"]


@pytest.mark.parametrize("done", [26, 30])
def test_fair_play_is_checked_whenever_any_of_a_review_is_handed_over(db, done):
    game = partly_reviewed(done)
    online_game(game.x)
    assert ask(game.x, game, "review-progress")["refused"] == "playing"
    assert ask(game.x, game) == {"turning_point": None}
    Game.objects.filter(pk=online_game(played=" ".join(MOVES[:20])).pk).update(rated=True)
    assert ask(guest(), game, "review-progress")["refused"] == "live-position"


def test_the_key_moments_alone_mark_a_game_at_their_position_as_helped(db):
    game, unfinished = partly_reviewed(26), computer_game(played=" ".join(MOVES[:20]))
    assert ask(unfinished.x, game, "review-progress")["assisted"]
