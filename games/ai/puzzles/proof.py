"""What every shipped puzzle must satisfy."""

from collections.abc import Iterable, Iterator

from games.ai.puzzles.collection import Goal, Puzzle
from games.ai.puzzles.judge import solution
from games.ai.puzzles.solver import Solver, TooHardError, own_moves
from games.ai.puzzles.themes import themes_of
from games.engine import Position, RulesError
from games.engine.symmetry import canonical


def faults(puzzles: Iterable[Puzzle]) -> Iterator[tuple[Puzzle, str]]:
    """Prove each puzzle afresh, and yield those that fail with the reason."""
    seen: dict[Position, Puzzle] = {}
    for puzzle in puzzles:
        try:
            position = puzzle.position
            if (twin := seen.setdefault(shape_of(position), puzzle)) is not puzzle:
                yield puzzle, f"it is the same position as {twin.id}"
            elif fault := _fault_in(puzzle, position):
                yield puzzle, fault
        except RulesError as error:
            yield puzzle, f"its game is not legal: {error}"
        except TooHardError:
            yield puzzle, "it cannot be proven within the solver's budget"


def shape_of(position: Position) -> Position:
    """The same for positions whose marks differ only by turning or mirroring the board."""
    return canonical(Position(x=position.x, o=position.o))[0]


def _fault_in(puzzle: Puzzle, position: Position) -> str | None:
    check = _fault_in_win if puzzle.goal is Goal.WIN else _fault_in_save
    if fault := check(position, puzzle.length):
        return fault
    themes = themes_of(position, solution(position, puzzle.goal))
    if puzzle.themes and themes != puzzle.themes:  # a file may name none
        return f"its themes are {', '.join(themes) or 'none'}"
    return None


def _fault_in_save(position: Position, length: int) -> str | None:
    losing = Solver(position.turn.other).losing_moves(position)
    if (count := len(position.legal_moves) - len(losing)) != 1:
        return f"it has {count} saving moves"
    if Solver(position.turn).wins(position):
        return "its saving move wins"
    if (found := own_moves(max(losing.values(), default=0))) != length:
        return f"its slowest loss takes {found}, not {length}"
    return None


def _fault_in_win(position: Position, length: int) -> str | None:
    solver = Solver(position.turn)
    if (count := len(solver.winning_moves(position))) != 1:
        return f"it has {count} winning moves"
    if (found := own_moves(len(solver.best_line(position)))) != length:
        return f"its win takes {found}, not {length}"
    return None
