"""The yardstick: OpenSpiel's C++ Monte Carlo tree search."""

from collections.abc import Sequence

from games.ai.match.interface import StartError
from games.engine import Move, Position

try:
    import pyspiel
except ImportError:
    pyspiel = None

UCT_CONSTANT = 1.4
MAX_MEMORY_MB = 1000


def require() -> None:
    if pyspiel is None:
        raise StartError("OpenSpiel is missing: pip install -r requirements-bench.txt")


class OpenSpielPlayer:
    def __init__(self, simulations: int, seed: int) -> None:
        self._game = pyspiel.load_game("ultimate_tic_tac_toe")
        self._bot = pyspiel.MCTSBot(
            self._game,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
            uct_c=UCT_CONSTANT,
            max_simulations=simulations,
            max_memory_mb=MAX_MEMORY_MB,
            solve=True,
            seed=seed,
            verbose=False,
        )

    def __call__(self, position: Position, moves: Sequence[Move]) -> Move:
        # OpenSpiel takes a free move as two actions: the board, then the cell.
        state, replayed = self._game.new_initial_state(), Position()
        for move in moves:
            if replayed.forced_board is None:
                state.apply_action(move.board)
            state.apply_action(move.cell)
            replayed = replayed.play(move)
        board = position.forced_board
        if board is None:
            board = self._bot.step(state)
            state.apply_action(board)
        return Move(board, self._bot.step(state))
