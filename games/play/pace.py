"""How an online game's pace decides what it means for its players.

Each function here is a question of its own. Ask the one that you mean.
"""

from dataclasses import dataclass
from datetime import timedelta

from games.models import Game, Mode, PaceName
from games.models.game import GameQuerySet, days_in


@dataclass(frozen=True)
class Pace:
    name: PaceName
    #: Its players stay at the board. They cannot start another such game, are not offered as
    #: opponents, get no help from the computer on any position, and agree on a rematch there.
    keeps_players_busy: bool
    #: Each move has the whole of the clock, the first one too.
    renews_clock: bool
    #: How long an opponent must be away, on their turn, before the game can be claimed.
    claim_after: timedelta | None = None
    #: The same for one who is there but does not move, in a game with no clock.
    stall_after: timedelta | None = None
    #: How long both players must be away before the game is closed.
    close_after: timedelta | None = None
    #: The share of the clock that is left when the mover is reminded.
    reminds_with: float | None = None


LIVE = Pace(
    PaceName.LIVE,
    keeps_players_busy=True,
    renews_clock=False,
    claim_after=timedelta(seconds=60),
    stall_after=timedelta(minutes=5),
    close_after=timedelta(minutes=30),
)
DAYS = Pace(PaceName.DAYS, keeps_players_busy=False, renews_clock=True, reminds_with=0.25)
PACES: dict[str, Pace] = {pace.name: pace for pace in (LIVE, DAYS)}


def pace_for(time_control: str) -> Pace:
    return DAYS if days_in(time_control) else LIVE


def pace_of(game: Game) -> Pace | None:
    """The pace of an online game in progress, and None for any other game."""
    return PACES[game.pace] if game.mode == Mode.ONLINE and not game.is_over else None


def in_progress() -> GameQuerySet:
    """The online games in progress at any pace. Narrow it: there may be very many."""
    # `finished_at` implies `result` and `reason`. They lower PostgreSQL's estimate of the rows,
    # which unfinished computer games inflate until it plans to read every player.
    return Game.objects.filter(mode=Mode.ONLINE, finished_at=None, result="", reason="")


def in_progress_at(pace: Pace) -> GameQuerySet:
    return in_progress().filter(pace=pace.name)


def keeping_players_busy() -> GameQuerySet:
    """Not the ladder's, or a bot that is on it could never be challenged."""
    return in_progress_at(LIVE).filter(is_ladder=False)
