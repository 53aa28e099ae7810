from games.models import lookups  # noqa: F401 (it registers itself)
from games.models.game import Ending, Game, Mode, Offer, Result
from games.models.player import Block, Player
from games.models.presence import Connection, Process
from games.models.progress import PassedLesson, PuzzleAttempt, PuzzleRating
from games.models.review import Review
from games.models.standings import BestScore, Rating

__all__ = [
    "BestScore",
    "Block",
    "Connection",
    "Ending",
    "Game",
    "Mode",
    "Offer",
    "PassedLesson",
    "Player",
    "Process",
    "PuzzleAttempt",
    "PuzzleRating",
    "Rating",
    "Result",
    "Review",
]
