"""The compiled search, as seen from Python."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from games.ai.analysis import Analysis, Proof, ScoredMove
from games.ai.kernels import rules, value
from games.ai.kernels.puct import advance, grow
from games.ai.kernels.tree import ROOT, Node, describe_moves, new_tree, plant
from games.ai.nets import shipped_net
from games.engine import MOVES, Move, Position, Variant

TREE_BYTES = 40_000_000
MAX_EXPANSIONS = 1_000_000_000  # visits are counted in 32 bits

# A search that can be stopped runs in slices, each a small share of the work so far. One that only
# pauses takes the longest, since it has to win the GIL back after each.
_SLICES_PER_DOUBLING = 16
_SHORTEST_SLICE, _LONGEST_SLICE = 64, 4096

_PROOFS = {rules.LOSS: Proof.LOSS, rules.DRAW: Proof.DRAW, rules.WIN: Proof.WIN}


class Searcher:
    """All the memory of one search at a time. It keeps what it learnt as a game goes on."""

    def __init__(self, tree_bytes: int = TREE_BYTES) -> None:
        self._tree = new_tree(tree_bytes)
        self._evaluators = {v: value.new_evaluator(shipped_net(v)) for v in Variant}
        self._position: Position | None = None

    def forget(self) -> None:
        self._position = None

    def evaluate(self, position: Position) -> float:
        score, _ = value.evaluate(self._evaluators[position.variant], rules.state_of(position))
        return float(score)

    def analyse(
        self,
        position: Position,
        expansions: int = MAX_EXPANSIONS,
        *,
        depth: int | None = None,
        should_stop: Callable[[], bool] | None = None,
        until_proven: bool = False,
        pause: Callable[[], None] | None = None,
    ) -> Analysis:
        """As the function `analyse`, but on top of the last search if this one follows from it."""
        self._move_to(position)
        tree, evaluator = self._tree, self._evaluators[position.variant]
        limit = min(max(expansions, 1), MAX_EXPANSIONS)
        can_stop = should_stop or depth
        done = grow(tree, evaluator, 1, False) if can_stop else 0
        while done < limit:
            if should_stop and should_stop():
                break
            if depth and len(self._read(done).best.line) >= depth:
                break
            if pause:
                pause()
            size = _slice_size(done) if can_stop else _LONGEST_SLICE if pause else limit
            size = min(size, limit - done)
            done += (grown := grow(tree, evaluator, size, until_proven))
            if grown < size:
                break
        return self._read(done)

    def resume(self, so_far: Analysis, expansions: int) -> Analysis:
        """Add to the last search, whose answer was `so_far`."""
        assert self._position
        evaluator = self._evaluators[self._position.variant]
        return self._read(so_far.expansions + grow(self._tree, evaluator, expansions, False))

    def _move_to(self, position: Position) -> None:
        state = rules.state_of(position)
        moves = self._position and _moves_between(self._position, position)
        if moves and self._tree.nodes[ROOT]["visits"] < MAX_EXPANSIONS:
            for move in moves:
                advance(self._tree, move.index)
        else:
            plant(self._tree, state)
        self._position = position

    def _read(self, expansions: int) -> Analysis:
        root = self._tree.nodes[ROOT]
        nodes = self._tree.nodes[root["first_child"] :][: root["child_count"]]
        merits, lengths = np.zeros(len(nodes)), np.zeros(len(nodes), np.int64)
        lines = np.zeros((len(nodes), rules.MAX_MOVES), np.int8)
        describe_moves(self._tree, merits, lines, lengths)
        moves = (
            ScoredMove(
                line=tuple(MOVES[index] for index in line[:length].tolist()),
                score=float(node["score"]),
                proof=_proof_of(node),
                visits=int(node["visits"]),
                merit=float(merit),
            )
            for node, merit, line, length in zip(nodes, merits, lines, lengths, strict=True)
        )
        ranked, proof = sorted(moves, key=lambda move: -move.merit), _proof_of(root)
        return Analysis(tuple(ranked), expansions, proof and proof.opposite)


_idle_searchers: list[Searcher] = []


def analyse(
    position: Position,
    expansions: int = MAX_EXPANSIONS,
    *,
    depth: int | None = None,
    should_stop: Callable[[], bool] | None = None,
    until_proven: bool = False,
    pause: Callable[[], None] | None = None,
) -> Analysis:
    """Search until the first limit is met, or every move is proven.

    `depth` is the length that the best line must reach. `until_proven` stops once the position's
    result is known. Every few milliseconds it polls `should_stop`, and calls `pause`, which may do
    other work. Every move gets a score, whatever the limits. Safe to call from many threads, and
    releases the GIL. Raises ValueError if the game is over.
    """
    with _borrow_searcher() as searcher:
        return searcher.analyse(
            position,
            expansions,
            depth=depth,
            should_stop=should_stop,
            until_proven=until_proven,
            pause=pause,
        )


def evaluate(position: Position) -> float:
    """The net's expected score for the side to move, with no search."""
    with _borrow_searcher() as searcher:
        return searcher.evaluate(position)


@contextmanager
def _borrow_searcher() -> Iterator[Searcher]:
    """There are only ever as many as searches have run at once."""
    try:
        searcher = _idle_searchers.pop()  # atomic, as is append
    except IndexError:
        searcher = Searcher()
    try:
        yield searcher
    finally:
        searcher.forget()  # so that no answer depends on who asked before
        _idle_searchers.append(searcher)


def _proof_of(node: Node) -> Proof | None:
    return _PROOFS[node["at_least"]] if node["at_least"] == node["at_most"] else None


def _slice_size(done: int) -> int:
    return min(max(done // _SLICES_PER_DOUBLING, _SHORTEST_SLICE), _LONGEST_SLICE)


def _moves_between(earlier: Position, later: Position) -> list[Move]:
    """The move, or the move and reply, that lead from one position to the other, if any do."""
    moves: list[Move] = []
    position = earlier
    while len(moves) < 2 and position != later:
        move = next((m for m in position.legal_moves if later[m] is position.turn), None)
        if move is None:
            break
        moves.append(move)
        position = position.play(move)
    return moves if position == later else []
