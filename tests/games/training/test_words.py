"""Every sentence on the card of a save or of a blunder, held against its position.

The server answers, the browser's code words it, and a plain minimax or the review checks it.
"""

import json
import random
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pytest

from games.ai.review import MoveReview
from games.engine import Move, Position, Variant
from games.engine.grid import SQUARE_NAMES
from games.study.reviews import explanations
from games.study.reviews.queries import reviewed_moves
from games.training.puzzles.exercise import Exercise, Task
from tests.factories import client_of, guest
from tests.games.ai.puzzles.minimax import open_cells, wins
from tests.games.training.factories import imported, own_exercises, review, saves

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

SIDE, BOARD = "([XO])", r"the (\S+) board"


@dataclass
class Case:
    exercise: Exercise
    move: str | None = None
    review: MoveReview | None = None
    #: The reply, or else the cells that the page marks for a hint or the solution.
    shown: Sequence[str] = ()

    @property
    def position(self):
        return self.exercise.position

    def is_mover(self, side):
        return side.lower() == self.position.turn

    def holds(self, move):
        return not wins(self.position.turn.other, self.position.play(move))

    def answered(self, side, place):
        (reply,) = self.shown
        assert not self.is_mover(side)
        assert SQUARE_NAMES[Move.parse(reply).board] == place
        return self.position.play(self.move, reply)

    def verdict(self, move=None):
        return next(one for one in self.review.options if one.move == (move or self.move))

    def is_good(self, move):
        return self.verdict(move).searched and not self.verdict(move).grade


def is_drawn(position):
    return position.outcome and not position.outcome.winner


SHARED = {
    r"A line wins, or else the most boards: X has (\d), and O has (\d)": lambda case, x, o: (
        [case.position.boards.count(side) for side in "xo"] == [int(x), int(o)]
    ),
}
OF_SAVES = {
    f"{SIDE} to play and save the game": Case.is_mover,
    "Only one move does not lose": lambda case: (
        sum(map(case.holds, case.position.legal_moves)) == 1
    ),
    "Not that one": lambda case: not case.holds(case.move),
    "One of the marked cells saves it": lambda case: sum(map(case.holds, case.shown)) == 1,
    "The green cell solves it": lambda case: case.holds(case.shown[0]),
    "You can now hold on for a draw": lambda case: (
        not any(wins(side, case.position.play(case.move)) for side in "xo")
    ),
    f"{SIDE} answers in {BOARD}, and has a sure way to win": lambda case, side, place: wins(
        side.lower(), case.answered(side, place)
    ),
    rf"{SIDE} answers in {BOARD}, and \1 wins": lambda case, side, place: (
        case.answered(side, place).outcome.winner == side.lower()
    ),
}
#: True if they are said, which takes a rare position.
RARE = {
    "That ends the game, and it is a draw": lambda case: is_drawn(case.position.play(case.move)),
    f"That ends the game, and {SIDE} wins": lambda case, side: (
        case.position.play(case.move).outcome.winner == side.lower()
    ),
    "Play the marked cell": lambda case: case.is_good(*case.shown),
    "Hard to say|There is a surer move|This try costs you nothing": lambda case: (
        case.verdict().grade == "unclear"
    ),
}
OF_BLUNDERS = {
    f"You are {SIDE}: find a better move": Case.is_mover,
    "In your game, you played the yellow cell": lambda case: (
        case.review.played.move == case.exercise.missed_by
    ),
    "One of the marked cells is good": lambda case: sum(map(case.is_good, case.shown)) == 1,
    "The green cell is better": lambda case: case.shown[0] == case.review.best.move,
    "You found a better move than in your game": lambda case: (
        case.is_good(case.move) and case.verdict().score > case.review.played.score
    ),
    "Not that one": lambda case: case.verdict().grade in ("blunder", "mistake"),
    "Close": lambda case: case.verdict().grade == "inaccuracy",
    # The review's own sentence, which its own test holds against the position.
    "(You (?:sent|gave|played|missed|did not) .*)": lambda case, text: (
        f"{text}." == explanations.sentence(case.position, case.verdict().explanation, None)
    ),
}
#: These are about the player, and other tests check them.
OF_PROGRESS = re.compile("Your first try|Your rating|This one comes back")


@pytest.fixture(autouse=True)
def _no_limit(settings):
    settings.LIMITS = {**settings.LIMITS, "ANSWERS_A_MINUTE": 10_000}


def every_step(client, exercise, reviewed=None):
    url = exercise.get_absolute_url()
    puzzle = client.get(url).context["page_data"]
    yield Case(exercise, None, reviewed), {"puzzle": puzzle, "step": "open"}
    moves = [("move", str(move)) for move in exercise.position.legal_moves]
    for step, move in *moves, ("hint", ""), ("solution", ""):
        answer = client.post(f"{url}{step}/", {"move": move}).json()
        asked = {"puzzle": puzzle, "step": step, "move": move, "answer": answer}
        yield Case(exercise, move, reviewed, answer["moves"]), asked


def check(steps, expected):
    cases, asked = zip(*steps, strict=True)
    command = ["node", Path(__file__).with_name("words.js")]
    cards = json.loads(subprocess.check_output(command, input=json.dumps(asked), text=True))
    claims, seen = expected | SHARED | RARE, set()
    for case, card in zip(cases, cards, strict=True):
        for sentence in (one for text in card for one in re.split(r"\. ?", text) if one):
            if not OF_PROGRESS.match(sentence):
                (claim,) = [one for one in claims if re.fullmatch(one, sentence)]
                assert claims[claim](case, *re.fullmatch(claim, sentence).groups()), (
                    sentence,
                    case,
                )
                seen.add(claim)
    assert seen >= expected.keys() | SHARED.keys()


@pytest.mark.django_db
def test_all_that_is_said_of_a_save_is_so():
    client, small = client_of(guest()), [one for one in saves() if open_cells(one.position) <= 13]
    sample = random.Random(1).sample(small, 25)
    check((step for one in sample for step in every_step(client, one)), OF_SAVES)


@pytest.mark.django_db(transaction=True)
def test_all_that_is_said_of_a_blunder_is_so():
    player, rng = guest(), random.Random(1)
    for variant in Variant:
        positions, moves = [Position(variant)], []
        while len(moves) < 36:
            moves.append(str(rng.choice(positions[-1].legal_moves)))
            positions.append(positions[-1].play(moves[-1]))
        review(imported(player, positions[26], " ".join(moves[26:])))
    client = client_of(player)
    steps = [
        step
        for one in own_exercises(player)
        if one.task is Task.IMPROVE
        for step in every_step(client, one, reviewed_moves(one.game)[one.own.ply])
    ]
    check(steps, OF_BLUNDERS)
