"""Checks a review's own words against the position, using nothing of the code that wrote them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product

import pytest

from games.ai import Proof, analyse
from games.ai.review import Fact, Grade, MoveReview, Verdict, review_move
from games.engine import Mark, Move, Position, parse_fen
from games.engine.grid import LINES, SQUARE_NAMES
from games.models import Game
from games.study.reviews.explanations import sentence
from games.study.reviews.key_moments import KeyMoments
from games.study.reviews.praise import praise_among
from tests.games.ai.reviewed_games import reviewed_games, reviews_by_game

pytestmark = pytest.mark.xdist_group("reviews")  # so that one worker reviews the shared games

CENTRE = SQUARE_NAMES.index("centre")
#: Moves whose reviews have the clauses that the random games lack.
RARE = {
    "f4": "......x../....o..../........./........./......x../........./"
    ".x....ooo/......x../......x.. o -",
    "c3": "........./........./......o../........./........./........./"
    "..x....../........./..x...... o 3",
    "f5": "xoxoox.o./xo..xo..x/xoooxx.xo/ox..x..x./...ooo.x./o.xx.oox./"
    "......xxx/..x...ooo/..oo.xxxo o -",
}


@dataclass
class Case:
    """A move that is spoken of. `line` is what the page plays out, from the move on."""

    before: Position
    review: MoveReview
    option: Verdict
    line: tuple[str, ...]
    previous: MoveReview | None = None

    def __post_init__(self):
        self.me, self.them = self.before.turn, self.before.turn.other
        self.move = Move.parse(self.option.move)
        self.after = self.before.play(self.move)
        self.instead = self.before.play(self.review.best.move)
        self.along = list(accumulate(self.line, Position.play, initial=self.before))
        self.along_better = list(accumulate(self.review.line, Position.play, initial=self.before))
        self.reply = self.along[min(2, len(self.line))]
        self.others = [self.before.play(m) for m in self.before.legal_moves if m != self.move]

    def comes_about(self, is_so):
        """Whether a move of theirs makes it so, where the better line does not by then."""
        return any(
            is_so(self.along[ply])
            and not is_so(self.along[ply - 1])
            and not is_so(self.along_better[: ply + 1][-1])
            for ply in range(2, len(self.along), 2)
        )


def winner(position):
    return position.outcome and position.outcome.winner


def solve(position):
    if position.outcome:
        return winner(position)
    return winner_by(analyse(position, 300_000, until_proven=True).best.proof, position.turn)


def winner_by(proof, side):
    return {Proof.WIN: side, Proof.DRAW: None, Proof.LOSS: side.other}[proof]


def has_threat(position, side, board):
    rows = ([position[Move(board, cell)] for cell in line] for line in LINES)
    return position.boards[board] == "." and any(r.count(side) == 2 and None in r for r in rows)


def is_free(position):
    return len({move.board for move in position.legal_moves}) > 1


def centre_lead(position, side):
    marks = [position[Move(CENTRE, cell)] for cell in range(9)]
    return marks.count(side) - marks.count(side.other)


#: Each clause, and what makes it true of a case and the board that it names.
DEEDS = {
    "{me} sent {them} to {board}": lambda c, b: {m.board for m in c.after.legal_moves} == {b},
    "{me} gave {them} a free choice": lambda c, _: is_free(c.after),
    "{me} played in {board}": lambda c, b: c.move.board == b,
    "{me} missed a move that wins the game": lambda c, _: (
        winner(c.instead) is c.me and winner(c.after) is not c.me
    ),
    "{me} missed a chance to take {board}": lambda c, b: (
        c.instead.boards[b] == c.me != c.after.boards[b]
    ),
    "{me} did not block {them} in {board}": lambda c, b: (
        [has_threat(one, c.them, b) for one in (c.before, c.after, c.instead)] == [1, 1, 0]
    ),
}
OUTCOMES = {
    "{them} could win the game at once": lambda c, _: any(
        winner(c.after.play(reply)) is c.them for reply in c.after.legal_moves
    ),
    "{them} could take (?:{board}|it)": lambda c, b: (
        c.reply.boards[b] == c.them != c.after.boards[b]
        and not any(c.instead.play(m).boards[b] == c.them for m in c.instead.legal_moves)
    ),
    "{them} then had a sure way to win": lambda c, _: solve(c.after) is c.them,
    "{them} could then hold on for a draw": lambda c, _: solve(c.after) is None,
    "{them} could go on to take (?:{board}|it)": lambda c, b: c.comes_about(
        lambda one: one.boards[b] == c.them
    ),
    "{them} could get two in a row (?:in {board}|there)": lambda c, b: (
        has_threat(c.reply, c.them, b) > has_threat(c.after, c.them, b)
    ),
    "{them} could go on to get a free choice": lambda c, _: any(map(is_free, c.along[3::2])),
    "a chance to take {board} slipped away": lambda c, b: (
        any(one.boards[b] == c.me for one in c.along_better) and c.after.boards[b] != c.me
    ),
    "{them} could go on to get two in a row (?:in {board}|there)": lambda c, b: c.comes_about(
        lambda one: has_threat(one, c.them, b)
    ),
    "{them} could go on to block (?:in {board}|there)": lambda c, b: any(
        has_threat(c.along[ply - 1], c.me, b) > has_threat(c.along[ply], c.me, b)
        for ply in range(2, len(c.along), 2)
    ),
    "a chance of two in a row in {board} slipped away": lambda c, b: (
        any(has_threat(one, c.me, b) for one in c.along_better)
        and not any(has_threat(one, c.me, b) for one in c.along[:9])
    ),
    "{them} could go on to take (?:the middle cell of {board}|its middle cell)": lambda c, b: (
        c.comes_about(lambda one: one[Move(b, 4)] is c.them)
    ),
    "{them} could do better in the centre board": lambda c, _: any(
        centre_lead(ours, c.me) < centre_lead(better, c.me)
        for ours, better in zip(c.along[::2], c.along_better[::2], strict=False)
    ),
}
UNCLEAR = {
    "That move may be fine, but there is a surer one": lambda c, _: (
        c.review.best.score - c.option.score < 5 and not c.option.proof and c.review.best.searched
    ),
}
BETTER = {
    "The green cell wins at once": lambda c, _: winner(c.instead) is c.me,
    "The green cell was the way to win": lambda c, _: solve(c.instead) is c.me,
    "The green cell would have saved a draw": lambda c, _: (
        solve(c.instead) is None and c.option.score < 50
    ),
    "The green cell would have kept the lead": lambda c, _: (
        c.review.best.score > 65 >= c.option.score
    ),
    "The green cell would have kept the game close": lambda c, _: (
        65 >= c.review.best.score >= 35 > c.option.score
    ),
    "The green cell gave a better chance": lambda c, _: c.review.best.score >= c.option.score + 5,
}
PRAISE = {
    "{me} found a sure way to win, and followed it to the end": lambda c, _: (
        winner(c.along[-1]) is c.me and all(solve(one) is c.me for one in c.along[1::2])
    ),
    "{me} found the move that won the game": lambda c, _: winner(c.after) is c.me,
    "{me} found the only move that did not lose the game": lambda c, _: (
        solve(c.after) is not c.them and {solve(one) for one in c.others} == {c.them}
    ),
    "{me} got three in a row, and took {board}": lambda c, b: (
        c.after.boards[b] == c.me != c.before.boards[b]
    ),
    "{me} blocked {them}, who had two in a row in {board}": lambda c, b: (
        has_threat(c.before, c.them, b) > has_threat(c.after, c.them, b)
    ),
    "{them} slipped up, and {me} found the best answer": lambda c, _: (
        c.previous.loss >= 10 and c.option.move == c.review.best.move
    ),
    "{me} kept {them} away from {board}, where {them} had two in a row": lambda c, b: (
        has_threat(c.before, c.them, b)
        and b not in c.after.playable_boards
        and any(b in one.playable_boards for one in c.others)
    ),
}


def check(table, clause, case, mover, board=None):
    """Return the one pattern that the clause fits, and the board that it names, if it is true."""
    words = {"me": mover or "[Yy]ou", "them": case.them.name, "board": r"the (?P<board>\S+) board"}
    fits = ((pattern, re.fullmatch(pattern.format(**words), clause)) for pattern in table)
    ((pattern, found),) = [(pattern, found) for pattern, found in fits if found]
    if place := found.groupdict().get("board"):
        board = SQUARE_NAMES.index(place)
    assert table[pattern](case, board), (clause, case.before, case.option)
    return pattern, board


def check_fault(text, case, mover):
    deed, _, outcome = text.removesuffix(".").partition(", and ")
    pattern, board = check(DEEDS | UNCLEAR, deed, case, mover)
    return {pattern, check(OUTCOMES, outcome, case, mover, board)[0]} if outcome else {pattern}


@cache
def explained():
    rare = [(parse_fen(fen), Move.parse(move)) for move, fen in RARE.items()]
    reviews = reviewed_games() + [(one, review_move(one, move)) for one, move in rare]
    return [
        Case(position, review, option, option.explanation.line)
        for position, review in reviews
        for option in review.options
        if option.explanation
    ]


def finished_games():
    for start, reviews in reviews_by_game():
        moves = [review.played.move for review in reviews]
        result = start.play(*moves).outcome.result
        yield Game(variant=start.variant, moves=" ".join(moves), result=result), reviews


def case_of(game, reviews, ply, line):
    before, review = game.start_position.play(*game.move_list[:ply]), reviews[ply]
    return Case(before, review, review.played, tuple(line), reviews[ply - 1])


def test_every_kind_of_sentence_on_a_fault_is_true_of_its_position():
    seen = set()
    for case in explained():
        seen |= check_fault(sentence(case.before, case.option.explanation, None), case, None)
    assert seen == {*DEEDS, *OUTCOMES, *UNCLEAR}


def test_a_sentence_about_a_player_says_the_same_as_one_to_them():
    for case in explained():
        yours, theirs = (sentence(case.before, case.option.explanation, m) for m in (None, "Z"))
        assert theirs == yours.replace("You ", "Z ")


@pytest.mark.parametrize("is_reader", [True, False], ids=["you", "onlooker"])
def test_every_kind_of_praise_is_true_of_its_position(is_reader):
    seen = set()
    for game, reviews in finished_games():
        positions = list(accumulate(game.move_list, Position.play, initial=game.start_position))
        for ply, review in enumerate(reviews):
            for praise in praise_among([ply], positions, reviews):
                mover = None if is_reader else review.side.name
                text = praise.merit.value.about(review.side, mover, praise.board)
                case = case_of(game, reviews, ply, game.move_list[ply:])
                seen.add(check(PRAISE, text.removesuffix("."), case, mover)[0])
                assert case.others
                assert review.loss < 5 or case.after.outcome
    assert seen == set(PRAISE)


def test_every_key_moment_is_true_wherever_the_game_is_given_up():
    seen = set()
    for whole, all_reviews in finished_games():
        for length in range(1, whole.ply + 1):
            reviews, loser = all_reviews[:length], all_reviews[length - 1].side
            result = whole.result if length == whole.ply else loser.other
            moves = " ".join(whole.move_list[:length])
            game = Game(variant=whole.variant, moves=moves, result=result)
            for moment in KeyMoments(game, reviews, loser).in_order():
                if (whole.moves, moment) not in seen:
                    seen |= {(whole.moves, moment), check_moment(game, reviews, moment)}
    assert seen >= set(BETTER)


def test_key_moments_that_are_settled_early_are_those_of_the_whole_review():
    early = 0
    for (game, reviews), you in product(finished_games(), [*Mark, None]):
        whole = KeyMoments(game, reviews, you)
        for done in range(game.ply):
            moments = KeyMoments(game, reviews[game.ply - done :], you)
            if moments.are_settled:
                early += 1
                assert moments.in_order() == whole.in_order()
                assert moments.turning_point == whole.turning_point
    assert early


def check_moment(game, reviews, moment):
    case = case_of(game, reviews, moment.ply, moment.line)
    assert moment.line[0] == game.move_list[moment.ply]
    *story, last = moment.text.removesuffix(".").split(". ")
    if moment.kind == "praise":
        return check(PRAISE, last, case, None)[0]
    assert moment.better == case.review.best.move != moment.line[0]
    check_fault(*story, case, None)
    return check(BETTER, last, case, None)[0]


def test_a_refutation_can_be_played_out_and_a_proof_ends_the_game():
    for case in explained():
        if case.option.grade is not Grade.UNCLEAR:
            assert case.line[0] == case.option.move
            assert len(case.line) > 1
            if case.option.proof:
                assert case.along[-1].outcome.winner is winner_by(case.option.proof, case.me)


def test_few_faults_go_without_a_reason():
    faults = [review.played for _, review in reviewed_games() if review.played.grade]
    assert sum(Fact.SENDS in fault.explanation.facts for fault in faults) <= len(faults) / 20
