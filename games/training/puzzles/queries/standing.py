"""How a player is doing at puzzles, and which one they get next."""

import heapq
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from games.ai.puzzles import Theme, shipped_puzzles
from games.models import Player, PuzzleAttempt, PuzzleRating
from games.models.progress import Attempt
from games.training.practice.queries import exercises_of
from games.training.puzzles.days import DAY, earliest_day_in_play, utc_day
from games.training.puzzles.exercise import Exercise, shipped_id
from games.training.puzzles.queries.exercises import daily, rated, themed
from games.training.puzzles.queries.ratings import puzzle_ratings
from games.training.puzzles.queries.streaks import current_streak

#: The next puzzle is one of this many that are closest to the player's rating.
NEAREST = 25
STOCK = 50
#: The daily puzzles of this many days are not set as rated ones. A stock may lie for weeks.
DAILIES_HELD_BACK = 60
DAILIES_STOCKED = 30


@dataclass(frozen=True)
class Standing:
    rating: int
    streak: int
    solved: int


def standing_of(player: Player | None, now: datetime) -> Standing:
    """A player's rating, streak and count. `now` is in their time zone."""
    if not player:
        return Standing(round(PuzzleRating().rating), 0, 0)
    solved = PuzzleAttempt.objects.filter(player=player, solved_at__isnull=False).count()
    return Standing(round(_rating_of(player).rating), current_streak(player, now), solved)


def attempt_now(player: Player | None, exercise: Exercise, now: datetime) -> Attempt:
    """The attempt at any exercise. One's own starts afresh each time that it comes due."""
    if not exercise.own:
        return attempt_at(player, exercise)
    latest = exercises_of(player).filter(pk=exercise.own.pk).first() or exercise.own
    latest.renew_try(now)
    return latest


def attempt_at(player: Player | None, exercise: Exercise) -> PuzzleAttempt:
    """A blank one, unsaved, if there has been none."""
    found = player and player.puzzle_attempts.filter(puzzle=exercise.key).first()
    return found or PuzzleAttempt()


def next_rated(player: Player | None, now: datetime) -> Exercise:
    """The rated puzzle that is due. It stays until it is scored, so no reload dodges it."""
    return _Selection(player, now).due()


def next_of_theme(player: Player | None, theme: Theme, now: datetime) -> Exercise:
    """The next puzzle of a theme: never the rated one that is due, nor a daily one to come."""
    puzzles, selection = shipped_puzzles(), _Selection(player, now)
    allowed = {key for key in _unseen([selection.due().key], now) if theme in puzzles[key].themes}
    # One that has only been begun for its theme can be set again.
    scores = selection.scores.items()
    had = {shipped_id(key) for key, score in scores if score is not None or key in puzzles}
    choices = allowed - had or {random.choice(list(allowed))}
    return themed(puzzles[pick(choices, selection.ratings, selection.rating, now)], theme)


def pick(keys: Iterable[str], ratings: Mapping[str, float], rating: float, now: datetime) -> str:
    """One of the puzzles nearest to a player's rating. The loss of another rarely changes it."""
    # The rating makes a good seed: everyone has one, and it changes with each scored puzzle.
    seed = f"{rating:.3f} {utc_day(now)}"
    nearest = _nearest(NEAREST, keys, ratings, rating)
    return min(nearest, key=lambda key: random.Random(f"{seed} {key}").random())


def stock_for(player: Player | None, now: datetime) -> list[Exercise]:
    """Rated puzzles to solve with no connection, the one that is due first."""
    selection = _Selection(player, now)
    due = selection.due()
    nearest = _nearest(STOCK - 1, selection.unseen - {due.key}, selection.ratings, selection.rating)
    return [due, *map(selection.exercise, nearest)]


def dailies_in_stock(now: datetime) -> list[Exercise]:
    """From yesterday's, which may be in hand, for as long as a stock may lie."""
    return [daily(now.date() + ahead * DAY) for ahead in range(-1, DAILIES_STOCKED)]


class _Selection:
    """What a player's next puzzles are chosen by, read once. They may have tried thousands."""

    def __init__(self, player: Player | None, now: datetime) -> None:
        attempts = player.puzzle_attempts.order_by("pk") if player else PuzzleAttempt.objects.none()
        self.scores = dict(attempts.values_list("puzzle", "score"))
        self.unseen = _unseen(self.scores, now)
        self.ratings, self.rating, self._now = puzzle_ratings(now), _rating_of(player).rating, now

    def due(self) -> Exercise:
        puzzles = shipped_puzzles()
        begun = (key for key, score in self.scores.items() if score is None and key in puzzles)
        choices = self.unseen or {random.choice(list(puzzles))}
        key = next(begun, None) or pick(choices, self.ratings, self.rating, self._now)
        return self.exercise(key)

    def exercise(self, key: str) -> Exercise:
        return rated(shipped_puzzles()[key], self.ratings[key])


def _unseen(tried: Iterable[str], now: datetime) -> set[str]:
    first = earliest_day_in_play(now)
    dailies = (daily(first + ahead * DAY).key for ahead in range(DAILIES_HELD_BACK))
    return shipped_puzzles().keys() - map(shipped_id, [*tried, *dailies])


def _nearest(
    count: int, keys: Iterable[str], ratings: Mapping[str, float], rating: float
) -> list[str]:
    return heapq.nsmallest(count, keys, key=lambda key: (abs(ratings[key] - rating), key))


def _rating_of(player: Player | None) -> PuzzleRating:
    return PuzzleRating.objects.filter(player=player).first() or PuzzleRating()
