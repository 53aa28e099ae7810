"""The moves of an opening, for the explorer and for programs."""

from django.http import HttpRequest
from django.utils import timezone
from django.views.decorators.cache import never_cache
from ninja.decorators import decorate_view
from pydantic import BaseModel, Field

from games.ai.analysis import Proof
from games.ai.book import look_up
from games.api.router import ReadOnlyRouter
from games.engine import Mark, Variant
from games.engine.symmetry import canonical_line
from games.play import fair_play
from games.play.actions.moves import mark_games_helped
from games.players.identity import asker_of, count_request, current_player
from games.study import limits
from games.study.analysis.forms import VariationForm, in_progress
from games.study.analysis.search import think
from games.study.openings.names import name_of_last, name_of_line
from games.study.openings.queries import OwnResults, own_results
from games.study.openings.site_results import site_results

router = ReadOnlyRouter()


class SiteScore(BaseModel):
    games: int = Field(description="Online ones, rounded down to tens")
    score: int = Field(description="The mover's, out of 100")


class OpeningMove(BaseModel):
    move: str
    score: float = Field(ge=0, le=100, description="The mover's expected score")
    proof: Proof | None = Field(description="The mover's result, if that is proven")
    name: str | None = Field(description="Of a first move or its reply")
    like: str = Field(description="The first in the list that is the same, turned or mirrored")
    yours: dict[Mark, OwnResults] = Field(description="The visitor's, by the side that they had")
    site: SiteScore | None = Field(description="Null while the games are too few")


class Opening(BaseModel):
    name: str | None = Field(description="In the visitor's language. Null on the empty board.")
    book: bool = Field(description="If not, a quick search looked at the first three in full")
    moves: list[OpeningMove]
    assisted: bool = Field(description="This has just marked a game of the visitor's as helped")


@router.get("/openings/", response=Opening)
@decorate_view(never_cache)
def openings(
    request: HttpRequest, variant: str = Variant.STANDARD.value, moves: str = ""
) -> Opening:
    """Every legal move after `moves`, such as `e5,e1`, with its score and results, the best first.

    `variant` is `standard` or `most-boards`.
    """
    player = current_player(request)
    count_request(request, limits.ANALYSES)
    record, position = VariationForm({"variant": variant, "moves": moves}).variation()
    fair_play.require_help_allowed(player, [in_progress(position)])
    best, others = think(position, asker_of(request))
    line = "".join(map(str, record.moves))
    own = own_results(player, position.variant, canonical_line(line)) if player else {}
    listed, first_with_key = [], dict[str, str]()
    for option in best + others:
        key = canonical_line(f"{line}{option.move}")
        site = site_results(position.variant, key)
        name = name_of_last([*record.moves, option.move])
        listed.append(
            OpeningMove(
                move=str(option.move),
                score=round(100 * option.score, 1),
                proof=option.proof,
                name=str(name) if name else None,
                like=first_with_key.setdefault(key, str(option.move)),
                yours=own.get(key, {}),
                site=site and SiteScore(games=site.games, score=site.score_of(position.turn)),
            )
        )
    name = name_of_line(record.moves)
    return Opening(
        name=str(name) if name else None,
        book=look_up(position) is not None,
        moves=listed,
        assisted=mark_games_helped(player, [position], timezone.now()),
    )
