"""Exact answers about one side's forced win, within a fixed amount of work."""

from games.ai.kernels import forced_win
from games.ai.kernels.rules import MAX_MOVES, state_of
from games.engine import Mark, Move, Position

#: The most positions that one question from a player may cost.
BUDGET = 2_000_000


class TooHardError(Exception):
    """The solver's budget ran out before it had a proof either way."""


class Solver:
    """Answers questions on one budget, and shares what they find. For one thread only."""

    def __init__(self, attacker: Mark, budget: int = BUDGET) -> None:
        self._attacker = attacker
        self._search = forced_win.new_search(budget)

    def plies_to_win(self, position: Position, longest: int = MAX_MOVES) -> int | None:
        """The quickest attack against the longest defence. None if no win is forced by then."""
        if position.outcome:
            return 0 if position.outcome.winner is self._attacker else None
        self._search.states[0] = state_of(position)
        distance = forced_win.distance_to_win(self._search, int(self._attacker is Mark.O), longest)
        if distance == forced_win.UNKNOWN:
            raise TooHardError
        return None if distance == forced_win.NEVER else distance

    def wins(self, position: Position, longest: int = MAX_MOVES) -> bool:
        return self.plies_to_win(position, longest) is not None

    def winning_moves(self, position: Position) -> list[Move]:
        """All of the attacker's moves that keep a forced win, however slow."""
        return [move for move in position.legal_moves if self.wins(position.play(move))]

    def losing_moves(self, position: Position) -> dict[Move, int]:
        """The defender's moves that leave a forced win, each with the plies that it then takes."""
        plies = {move: self.plies_to_win(position.play(move)) for move in position.legal_moves}
        return {move: left for move, left in plies.items() if left is not None}

    def best_move(self, position: Position) -> Move:
        """The attacker's quickest win, or the defender's escape or else longest resistance."""
        plies = self.plies_to_win(position)
        moves = sorted(position.legal_moves, key=lambda move: _gain(position, move), reverse=True)
        if position.turn is self._attacker:
            if plies is None:
                raise ValueError("there is no forced win")
            return next(move for move in moves if self.wins(position.play(move), plies - 1))
        if plies == 1:
            return moves[0]  # whatever it is, it closes the last board and loses on the count
        sooner = MAX_MOVES if plies is None else plies - 2
        return next(move for move in moves if not self.wins(position.play(move), sooner))

    def best_line(self, position: Position) -> list[Move]:
        """Best play by both sides to the end of the game, from a forced win."""
        line = []
        while not position.outcome:
            line.append(self.best_move(position))
            position = position.play(line[-1])
        return line


def own_moves(plies: int) -> int:
    """How many of these plies belong to the side that makes the first."""
    return (plies + 1) // 2


def warm_up_solver() -> None:
    """Compile the kernel, or load it from numba's cache."""
    Solver(Mark.X).wins(Position(), longest=0)


def _gain(position: Position, move: Move) -> tuple[bool, bool]:
    """Among equal moves, a person would win the game, or else take a board."""
    after, mover = position.play(move), position.turn
    return bool(after.outcome and after.outcome.winner is mover), after.boards[move.board] == mover
