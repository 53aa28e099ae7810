"""What a move leads to along its line, and a better move does not along its own."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from games.ai.analysis import ScoredMove
from games.ai.review.verdicts import Fact, Finding
from games.engine import Mark, Position
from games.engine.grid import FULL, HAS_LINE, SQUARES
from games.engine.position import OPEN

#: A player cannot follow a longer line in words, and a search is less sure of it.
LONGEST_SEQUEL = 8

_MIDDLE = 4  # of a board's cells, or of the boards


class _Line:
    def __init__(self, position: Position, option: ScoredMove) -> None:
        self.moves = option.line[:LONGEST_SEQUEL]
        #: By the number of plies played, from none.
        self.after = list(accumulate(self.moves, Position.play, initial=position))
        self.end = self.after[-1]

    def every_other(self, first: int) -> list[tuple[int, int]]:
        """One side's moves from this ply on, each as its ply and its board."""
        return [(ply, move.board) for ply, move in enumerate(self.moves, start=1)][first - 1 :: 2]


_better_line = lru_cache(maxsize=8)(_Line)  # each of a position's moves is held against the same


def sequels(position: Position, played: ScoredMove, better: ScoredMove) -> Iterator[Finding]:
    """The most telling first, and of each kind the soonest."""
    line, instead, us = _Line(position, played), _better_line(position, better), position.turn
    if (outcome := line.end.outcome) and played.proof and outcome.winner is not us:
        ending = Fact.LEADS_TO_LOSS if outcome.winner else Fact.LEADS_TO_DRAW
        yield ending, {"plies": len(line.moves)}
    for kind in _boards, _threats, _ground:
        yield from kind(line, instead, us, us.other)


def threatens(position: Position, side: Mark, board: int) -> bool:
    """Whether one more mark would give the side this board."""
    own, empty = position.cells(side)[board], FULL ^ (position.x[board] | position.o[board])
    return position.boards[board] == OPEN and any(HAS_LINE[own | 1 << c] for c in SQUARES[empty])


def _boards(line: _Line, instead: _Line, us: Mark, them: Mark) -> Iterator[Finding]:
    for ply, board in line.every_other(2):
        if line.after[ply].boards[board] == them != instead.end.boards[board]:
            yield _at(Fact.LEADS_TO_LOST_BOARD, ply, board)
    if not any(map(_is_free_choice, instead.after[1::2])):
        for ply, _ in line.every_other(3):
            if _is_free_choice(line.after[ply]):
                yield Fact.LEADS_TO_FREE_CHOICE, {"plies": ply}
    for ply, board in instead.every_other(3):
        is_missed = instead.after[ply].boards[board] == us != line.end.boards[board]
        if is_missed and ply <= len(line.moves):
            yield _at(Fact.LEADS_TO_MISSED_BOARD, ply, board)


def _threats(line: _Line, instead: _Line, us: Mark, them: Mark) -> Iterator[Finding]:
    for ply, board in line.every_other(2):
        anyway = any(threatens(one, them, board) for one in (*instead.after, line.after[ply - 1]))
        if threatens(line.after[ply], them, board) and not anyway:
            yield _at(Fact.LEADS_TO_THREAT, ply, board)
    for ply, board in line.every_other(2):
        before, after = line.after[ply - 1 : ply + 1]
        blocks = threatens(before, us, board) and not threatens(after, us, board)
        if blocks and after.boards[board] == OPEN and _has_or_threatens(instead.end, us, board):
            yield _at(Fact.LEADS_TO_BLOCK, ply, board)
    for ply, board in instead.every_other(1):
        anyway = any(_has_or_threatens(one, us, board) for one in line.after)
        if ply < len(line.moves) and threatens(instead.after[ply], us, board) and not anyway:
            yield _at(Fact.LEADS_TO_MISSED_THREAT, ply + 1, board)


def _ground(line: _Line, instead: _Line, us: Mark, them: Mark) -> Iterator[Finding]:
    """All that there is to win before any board is in reach."""
    for ply, board in line.every_other(2):
        move, is_open = line.moves[ply - 1], line.after[ply].boards[board] == OPEN
        if move.cell == _MIDDLE and is_open and instead.end[move] is not them:
            yield _at(Fact.LEADS_TO_LOST_MIDDLE, ply, board)
    # As far on as both lines go, up to a reply, so that no answer is still to come.
    ply = min(len(line.moves), len(instead.moves)) // 2 * 2
    ours, better = line.after[ply], instead.after[ply]
    is_open = ours.boards[_MIDDLE] == better.boards[_MIDDLE] == OPEN
    if is_open and _lead_in_centre(ours, us) < _lead_in_centre(better, us):
        yield Fact.LEADS_TO_WEAK_CENTRE, {"plies": ply}


def _lead_in_centre(position: Position, side: Mark) -> int:
    ours, theirs = (position.cells(mark)[_MIDDLE].bit_count() for mark in (side, side.other))
    return ours - theirs


def _has_or_threatens(position: Position, side: Mark, board: int) -> bool:
    return position.boards[board] == side or threatens(position, side, board)


def _is_free_choice(position: Position) -> bool:
    return len(position.playable_boards) > 1


def _at(fact: Fact, plies: int, board: int) -> Finding:
    return fact, {"plies": plies, "later_board": board}
