from games.models import lookups  # noqa: F401 (it registers itself)
from games.models.alerts import Alert, AlertKind, MutedAlert, PushKeys, PushSubscription
from games.models.game import Game
from games.models.game_choices import Ending, Mode, Offer, OwnSide, PaceName, Result
from games.models.operating import DailyReturns, Word
from games.models.player import Block, Player
from games.models.presence import Connection, Process
from games.models.progress import (
    DailySchedule,
    LearntRating,
    OwnExercise,
    PassedLesson,
    PuzzleAttempt,
    PuzzleRating,
)
from games.models.review import Review
from games.models.standings import (
    BeatenOpponent,
    BestScore,
    DaysRating,
    LadderRating,
    Rating,
    SoloRating,
)

__all__ = [
    "Alert",
    "AlertKind",
    "BeatenOpponent",
    "BestScore",
    "Block",
    "Connection",
    "DailyReturns",
    "DailySchedule",
    "DaysRating",
    "Ending",
    "Game",
    "LadderRating",
    "LearntRating",
    "Mode",
    "MutedAlert",
    "Offer",
    "OwnExercise",
    "OwnSide",
    "PaceName",
    "PassedLesson",
    "Player",
    "Process",
    "PushKeys",
    "PushSubscription",
    "PuzzleAttempt",
    "PuzzleRating",
    "Rating",
    "Result",
    "Review",
    "SoloRating",
    "Word",
]
