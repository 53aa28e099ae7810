"""The daily puzzle, as it is set. Its themes would be a hint, and no solution is stored."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from games.api.limits import admit
from games.api.router import ReadOnlyRouter
from games.base.refusals import Refusal, RefusalError
from games.engine import Mark, Variant, format_fen
from games.training.puzzles.queries.exercises import daily, is_out
from games.training.puzzles.views.local_time import local_now
from games.training.puzzles.views.pages import puzzle_data

router = ReadOnlyRouter()


class DailyPuzzle(BaseModel):
    day: date
    number: int | None = Field(description="Null before the first that had one")
    url: str = Field(description="The path of its page")
    variant: Variant
    history: list[str] = Field(description="The moves that lead to it")
    fen: str
    turn: Mark
    length: int = Field(description="The side to move wins in this many of its own moves")


@router.get("/puzzles/daily/", response=DailyPuzzle)
def daily_puzzle(request: HttpRequest, day: date | None = None) -> DailyPuzzle:
    """Today's puzzle, or an earlier day's. Today is by UTC, or by a browser's own zone."""
    viewer, today = admit(request), local_now(request).date()
    if day and not is_out(day, viewer, today):
        raise RefusalError(Refusal.NOT_FOUND, _("That puzzle is not out yet"))
    exercise = daily(day or today)
    board = {"fen": format_fen(exercise.position), "turn": exercise.position.turn}
    return DailyPuzzle.model_validate(puzzle_data(exercise) | board)
