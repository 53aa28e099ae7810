"""A game, as its page and its record show it to anyone with its link."""

from datetime import datetime
from typing import Any, Self

from django.http import HttpRequest
from pydantic import BaseModel, Field

from games.api.limits import admit
from games.api.router import ReadOnlyRouter
from games.engine import Mark, Variant
from games.models import Game, Mode, Result
from games.models.game_choices import Ending, StandIn
from games.play.queries import load_game
from games.players.meeting import game_as_seen_by

router = ReadOnlyRouter()


class Seat(BaseModel):
    """It has no player's number, since a game's page leads to no player's."""

    name: str = Field(description="In English, if it is no person's own")
    stand_in: StandIn | None
    bot: bool
    rating: int | None = Field(description="As a rated game or a ladder game began")
    provisional: bool
    rating_change: int | None

    @classmethod
    def of(cls, game: Game, side: Mark) -> Self:
        return cls(
            name=game.recorded_name(side),
            stand_in=game.stand_in(side),
            bot=game.is_bot(side),
            rating=getattr(game, f"{side}_rating"),
            provisional=getattr(game, f"{side}_provisional"),
            rating_change=game.rating_change(side),
        )


class GameDetails(BaseModel):
    id: str
    mode: Mode
    variant: Variant
    x: Seat
    o: Seat
    start: str | None = Field(description="A FEN, if it did not begin on the empty board")
    moves: list[str] = Field(examples=[["e5", "e1"]])
    move_seconds: list[float | None] = Field(description="For each move, if it was timed")
    given_plies: int = Field(description="How many of the moves were on the board as it began")
    time_control: str | None = Field(examples=["3+2", "3d"])
    rated: bool = Field(description="Whether it moves people's ratings, as no ladder game does")
    ladder: bool = Field(description="Whether it is a game of the bot ladder")
    assisted: bool = Field(description="A hint or an undo was used")
    created_at: datetime
    result: Result | None = Field(description="Null while it goes on, and if it was aborted")
    reason: Ending | None = Field(description="Null while it goes on")

    @classmethod
    def of(cls, game: Game, **more: Any) -> Self:
        """Takes a game as `games_as_seen_by` gives it, and the fields that a subclass adds."""
        fields = {
            "id": game.pk,
            "mode": game.mode,
            "variant": game.variant,
            "x": Seat.of(game, Mark.X),
            "o": Seat.of(game, Mark.O),
            "start": game.start or None,
            "moves": game.move_list,
            "move_seconds": game.move_seconds,
            "given_plies": game.given_plies,
            "time_control": game.time_control or None,
            "rated": game.rated,
            "ladder": game.is_ladder,
            "assisted": game.assisted,
            "created_at": game.created_at.replace(microsecond=0),
            "result": game.result or None,
            "reason": game.reason or None,
        }
        return cls.model_validate(fields | more)


@router.get("/games/{slug:game_id}/", response=GameDetails)
def game(request: HttpRequest, game_id: str) -> GameDetails:
    """One game, finished or not."""
    viewer = admit(request)
    return GameDetails.of(game_as_seen_by(viewer, load_game(game_id)))
