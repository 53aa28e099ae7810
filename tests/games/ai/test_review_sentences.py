"""Checks a review's own words against the position, using nothing of the code that wrote them."""

import re
from collections import Counter

import pytest

from games.ai import Proof, analyse
from games.ai.review import Fact, Grade
from games.engine import Move
from games.engine.grid import LINES, SQUARE_NAMES
from games.study.reviews.explanations import sentence
from tests.games.ai.reviewed_games import reviewed_games

pytestmark = pytest.mark.xdist_group("reviews")  # so that one worker reviews the shared games

CENTRE = SQUARE_NAMES.index("centre")


def explained():
    for position, review in reviewed_games():
        yield from ((position, review, option) for option in review.options if option.explanation)


def test_every_kind_of_sentence_is_true_of_its_position():
    seen = Counter()
    for position, review, option in explained():
        for fact, clause in clauses(option):
            check = is_true_later if fact.startswith("leads-to") else is_true
            assert check(fact, clause, position, review, option), (position, option)
            seen[fact] += 1
    assert set(seen) == set(Fact)


def test_a_refutation_can_be_played_out_and_a_proof_ends_the_game():
    for position, _, option in explained():
        if option.grade is not Grade.UNCLEAR:
            line = option.explanation.line
            end = position.play(*line).outcome
            assert line[0] == option.move
            assert len(line) > 1
            assert not option.proof or end.winner is winner_by(option.proof, position.turn)


def test_few_faults_go_without_a_reason():
    faults = [review.played for _, review in reviewed_games() if review.played.grade]
    assert sum(Fact.SENDS in fault.explanation.facts for fault in faults) <= len(faults) / 20


def clauses(option):
    """Each fact with its words. Those of a cause that lies down the line come after the cost."""
    facts, text = option.explanation.facts, sentence(option.explanation)
    if facts == (Fact.UNCONFIRMED,):
        return [(*facts, text)]
    first, *others = text.removesuffix(".").split(". ")
    assert first.startswith(f"{option.move} ")
    opening = first[3:].split(", and ")
    is_cause_later = len(opening) == 1 and len(facts) > 1
    return zip(facts[::-1] if is_cause_later else facts, [*opening, *others], strict=True)


def reader(clause, me):
    def says(pattern):
        pattern = pattern.format(me=me.name, them=me.other.name, board=r"the (\S+) board")
        found = re.fullmatch(pattern, clause).groups()
        return [SQUARE_NAMES.index(word) if word in SQUARE_NAMES else word for word in found]

    return says


def is_true(fact, clause, position, review, option):
    me, them, says = position.turn, position.turn.other, reader(clause, position.turn)
    after, instead = position.play(option.move), position.play(review.best.move)
    match fact:
        case Fact.MISSES_WIN_NOW:
            says("misses a move that wins the game at once")
            return winner(instead) is me and winner(after) is not me
        case Fact.ALLOWS_WIN_NOW:
            (reply,) = says("lets {them} win the game with (..)")
            return winner(after.play(reply)) is them
        case Fact.GIVES_BOARD:
            board, reply = says("lets {them} take {board} with (..)")
            anyway = any(instead.play(m).boards[board] == them for m in instead.legal_moves)
            return after.play(reply).boards[board] == them != after.boards[board] and not anyway
        case Fact.GIVES_FREE_CHOICE:
            says("gives {them} a free choice")
            return after.forced_board is None and len(instead.playable_boards) <= 1
        case Fact.MISSES_BOARD:
            (board,) = says("passes up a chance to take {board}")
            return instead.boards[board] == me != after.boards[board]
        case Fact.MISSES_BLOCK:
            (board,) = says("leaves {them}'s threat in {board} unblocked")
            threats = [has_threat(one, them, board) for one in (position, after, instead)]
            return threats == [True, True, False]
        case Fact.ALLOWS_THREAT:
            board, reply = says("lets {them} threaten {board} with (..)")
            return has_threat(after.play(reply), them, board) > has_threat(after, them, board)
        case Fact.SENDS:
            (reply,) = says("{them}'s strongest answer is (..)")
            return Move.parse(reply) in after.legal_moves and reply == option.explanation.line[1]
        case Fact.MISSES_FORCED_WIN:
            (left,) = says("misses a forced win, leaving a proven (draw|loss)")
            return solve(instead) is me and solve(after) is winner_by(left, me)
        case Fact.ALLOWS_FORCED_WIN:
            says("allows {them} a forced win")
            return solve(after) is them
        case Fact.LOWERS_SCORE:
            scores = map(int, says(r"lowers {me}'s expected score from (\d+) to (\d+)"))
            return list(scores) == pytest.approx([review.best.score, option.score], abs=1)
        case Fact.UNCONFIRMED:
            (move,) = says(
                r"(..) may be playable, but .* could not confirm it\. There is a surer.*"
            )
            is_close = review.best.score - option.score < 5
            return move == option.move and is_close and not option.proof and review.best.searched


def is_true_later(fact, clause, position, review, option):
    moves, rest = re.fullmatch(r"After ((?:\w\d ?)+), (.*)", clause).groups()
    line = (option.move, *moves.split())
    assert option.explanation.line[: len(line)] == line
    me, them, says = position.turn, position.turn.other, reader(rest, position.turn)
    before, end = position.play(*line[:-1]), position.play(*line)
    instead = position.play(*review.line[: len(line)])
    match fact:
        case Fact.LEADS_TO_LOSS:
            says("{them} has won the game")
            return winner(end) is them
        case Fact.LEADS_TO_DRAW:
            says("the game is drawn")
            return end.outcome.result == "draw"
        case Fact.LEADS_TO_LOST_BOARD:
            (board,) = says("{them} has taken {board}")
            return [one.boards[board] == them for one in (before, end, instead)] == [0, 1, 0]
        case Fact.LEADS_TO_FREE_CHOICE:
            says("{them} has a free choice")
            return end.turn is them and len({move.board for move in end.legal_moves}) > 1
        case Fact.LEADS_TO_MISSED_BOARD:
            (board,) = says("{me} is without {board}, which better play takes")
            return instead.boards[board] == me != end.boards[board]
        case Fact.LEADS_TO_THREAT:
            (board,) = says("{them} threatens to take {board}")
            return [has_threat(one, them, board) for one in (before, end, instead)] == [0, 1, 0]
        case Fact.LEADS_TO_BLOCK:
            (board,) = says("{them} has blocked {me}'s threat in {board}")
            return before.turn is them and has_threat(before, me, board) > has_threat(
                end, me, board
            )
        case Fact.LEADS_TO_MISSED_THREAT:
            (board,) = says("{me} lacks the threat in {board} that better play makes")
            made = has_threat(position.play(*review.line[: len(line) - 1]), me, board)
            return made and not has_threat(end, me, board) and end.boards[board] != me
        case Fact.LEADS_TO_LOST_MIDDLE:
            (board,) = says("{them} holds the middle cell of {board}")
            return [one[Move(board, 4)] is them for one in (position, end, instead)] == [0, 1, 0]
        case Fact.LEADS_TO_WEAK_CENTRE:
            says("{me} has a smaller share of the centre board than better play gets")
            ours, better = ([one[Move(CENTRE, c)] for c in range(9)] for one in (end, instead))
            return ours.count(me) - ours.count(them) < better.count(me) - better.count(them)


def winner(position):
    return position.outcome and position.outcome.winner


def winner_by(proof, side):
    return {Proof.WIN: side, Proof.DRAW: None, Proof.LOSS: side.other}[proof]


def solve(position):
    if position.outcome:
        return winner(position)
    return winner_by(analyse(position, 200_000, until_proven=True).best.proof, position.turn)


def has_threat(position, side, board):
    rows = ([position[Move(board, cell)] for cell in line] for line in LINES)
    return position.boards[board] == "." and any(r.count(side) == 2 and None in r for r in rows)
