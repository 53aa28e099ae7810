"""The leaderboards, as deep as their page."""

from datetime import datetime
from typing import Annotated, Self

from django.http import HttpRequest
from django.utils import timezone
from pydantic import BaseModel, Field

from games.api.limits import admit
from games.api.router import ReadOnlyRouter
from games.base.translation import in_english
from games.engine import Variant
from games.models import BestScore, PaceName, Player
from games.models.game_choices import LEVEL_NAMES
from games.models.player import ANONYMOUS
from games.models.standings import PaceRating
from games.players.meeting import hidden_from
from games.results.queries.ladder import Standing, ladder_standings
from games.results.queries.leaderboards import Leaderboard, Row, rating_leaders, score_leaders

router = ReadOnlyRouter()

Level = Annotated[int, Field(ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))]


class Leader(BaseModel):
    id: int | None = Field(description="Null for the computer, and for a hidden player")
    name: str
    bot: bool

    @classmethod
    def of(cls, player: Player, hidden: set[int]) -> Self:
        if player.pk in hidden:
            return cls(id=None, name=in_english(ANONYMOUS), bot=False)
        return cls(id=player.pk, name=player.name, bot=player.is_bot)


class Place(BaseModel):
    place: int | None = Field(description="Null only for the visitor, if they are not listed")
    player: Leader


class RatingPlace(Place):
    rating: int
    provisional: bool
    games: int


class RatingBoard(BaseModel):
    places: list[RatingPlace] = Field(description="The leaders, then the visitor if further down")
    own: RatingPlace | None = Field(description="The visitor's, listed or not")


class ScorePlace(Place):
    moves: int = Field(description="The winner's own")
    game: str
    set_at: datetime


class ScoreBoard(BaseModel):
    places: list[ScorePlace] = Field(description="The leaders, then the visitor if further down")
    own: ScorePlace | None = Field(description="The visitor's, listed or not")


class LadderPlace(BaseModel):
    place: int | None = Field(description="Null for an anchor, and while a rating is provisional")
    player: Leader
    anchor: bool = Field(description="Whether it is the computer, at a fixed rating")
    rating: int
    provisional: bool
    games: int | None = Field(description="Null for an anchor")

    @classmethod
    def of(cls, standing: Standing) -> Self:
        if standing.anchor:
            player = Leader(id=None, name=in_english(standing.anchor.seat_name), bot=False)
        else:
            assert standing.bot
            player = Leader.of(standing.bot, hidden=set())  # a bot can enter no circle
        return cls(
            place=standing.place,
            player=player,
            anchor=standing.anchor is not None,
            rating=round(standing.rating.rating),
            provisional=standing.rating.is_provisional,
            games=standing.games,
        )


class Ladder(BaseModel):
    places: list[LadderPlace] = Field(description="The strongest first")


@router.get("/leaderboards/ratings/", response=RatingBoard)
def ratings(request: HttpRequest, pace: PaceName = PaceName.LIVE) -> RatingBoard:
    """The highest settled online ratings of people who have played lately."""
    viewer, now = admit(request), timezone.now()
    board = rating_leaders(viewer, now, pace)
    hidden = _hidden_on(board, viewer)

    def shown(place: int | None, row: PaceRating) -> RatingPlace:
        today = row.at(now)
        return RatingPlace(
            place=place,
            player=Leader.of(row.player, hidden),
            rating=round(today.rating),
            provisional=today.is_provisional,
            games=row.games,
        )

    return RatingBoard(
        places=[shown(place, row) for place, row in board.places],
        own=shown(board.own_place, board.own) if board.own else None,
    )


@router.get("/leaderboards/scores/", response=ScoreBoard)
def scores(
    request: HttpRequest, variant: Variant = Variant.STANDARD, level: Level = 1
) -> ScoreBoard:
    """The quickest wins against a level of the computer, with no hint or undo."""
    viewer = admit(request)
    board = score_leaders(viewer, variant, level)
    hidden = _hidden_on(board, viewer)

    def shown(place: int | None, row: BestScore) -> ScorePlace:
        player = Leader.of(row.player, hidden)
        return ScorePlace(
            place=place, player=player, moves=row.moves, game=row.game_id, set_at=row.set_at
        )

    return ScoreBoard(
        places=[shown(place, row) for place, row in board.places],
        own=shown(board.own_place, board.own) if board.own else None,
    )


@router.get("/leaderboards/ladder/", response=Ladder)
def ladder(request: HttpRequest, variant: Variant = Variant.STANDARD) -> Ladder:
    """The bots that have played lately, among the computer's anchors."""
    admit(request)
    return Ladder(places=list(map(LadderPlace.of, ladder_standings(variant, timezone.now()))))


def _hidden_on(board: Leaderboard[Row], viewer: Player | None) -> set[int]:
    return hidden_from(viewer, {row.player_id for _place, row in board.places})
