"""A player's lessons, puzzles and practice. Only the actions of games.training write these."""

from datetime import datetime

from django.db import models
from django.urls import reverse

from games.models.game import Game
from games.models.player import Player
from games.ratings.glicko import Glicko


class PassedLesson(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="passed_lessons")
    lesson = models.SlugField(db_index=False)
    passed_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "lesson"], name="one_pass")]

    def __str__(self) -> str:
        return f"{self.player} passed {self.lesson}"


class Attempt(models.Model):
    """How far a player has got with a position that they were set."""

    line = models.TextField(blank=True, help_text="The accepted moves, each with its reply")
    hinted = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False, help_text="The solution has been shown")
    score = models.FloatField(null=True, blank=True, help_text="1, or 0.5 with a hint, or 0")
    solved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_finished(self) -> bool:
        return self.revealed or self.solved_at is not None


class PuzzleAttempt(Attempt):
    """All of a player's tries at one puzzle. Only the first is scored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts")
    puzzle = models.CharField(max_length=20, help_text="The key of an Exercise")
    puzzle_rating = models.SmallIntegerField(null=True, blank=True, help_text="If it is rated")
    rating_change = models.SmallIntegerField(null=True, blank=True)
    streak_day = models.DateField(null=True, blank=True, help_text="The day that it counts for")
    utc_offset = models.SmallIntegerField(
        default=0, db_default=0, help_text="Minutes by which that day's time zone is ahead of UTC"
    )
    solved_day = models.DateField(
        null=True, blank=True, help_text="Its day, once solved without the solution"
    )
    # A daily puzzle's, until it is solved. They name each step, so one that is sent twice counts
    # once. Both are null where the attempt is older than the counting.
    misses = models.JSONField(
        default=list, null=True, blank=True, help_text="An id for each wrong move"
    )
    hints = models.JSONField(default=list, null=True, blank=True, help_text="The ply of each hint")
    started_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt")]
        indexes = [
            models.Index(fields=["player", "solved_at"], name="solved_puzzles"),
            models.Index(fields=["player", "streak_day"], name="streak_days"),
            models.Index(fields=["player", "solved_day"], name="solved_days"),
        ]

    def __str__(self) -> str:
        return f"{self.player} at puzzle {self.puzzle}"


class DailySchedule(models.Model):
    """When a site's daily puzzles began to get harder through the week, if not from its start.

    A migration writes the one row, so that no day which players already had changes its puzzle.
    """

    graded_from = models.DateField(primary_key=True, help_text="A Monday")

    def __str__(self) -> str:
        return f"Graded from {self.graded_from}"


class OwnExercise(Attempt):
    """A blunder or a missed win of the player's own, with their latest attempt at it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="exercises", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="exercises", db_index=False)
    ply = models.PositiveSmallIntegerField(help_text="How many moves came before it")
    # The solver judges a missed win. For any other blunder, the review's verdicts are copied.
    win_length = models.PositiveSmallIntegerField(null=True, blank=True)
    faults = models.JSONField(default=dict, blank=True, help_text="Each bad move: [grade, reply]")
    best_line = models.TextField(blank=True)
    interval_days = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True, help_text="Empty once it is mastered")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_exercise")]
        indexes = [models.Index(fields=["player", "due_at"], name="exercises_due")]

    def __str__(self) -> str:
        return f"{self.game_id}-{self.ply}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[str(self)])

    @property
    def played(self) -> str:
        return self.game.move_list[self.ply]

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now

    def days_to_wait(self, now: datetime) -> int | None:
        """The days until it is due, in the time zone of `now`. None once it is mastered."""
        if self.due_at is None:
            return None
        return max((self.due_at.astimezone(now.tzinfo).date() - now.date()).days, 0)

    def renew_try(self, now: datetime) -> None:
        """Forget the last attempt if the exercise has come due since. This saves nothing."""
        if self.score is not None and self.is_due(now):
            self.line, self.score, self.solved_at = "", None, None
            self.hinted = self.revealed = False


class LearntRating(models.Model):
    """What players' results have made of a shipped puzzle's rating. It names no player."""

    puzzle = models.CharField(max_length=8, primary_key=True)
    rating = models.FloatField()
    deviation = models.FloatField()
    earlier_rating = models.FloatField(help_text="As the day of its last change began")
    changed_on = models.DateField(help_text="In UTC")

    def __str__(self) -> str:
        return f"Puzzle {self.puzzle}: {self.rating:.0f}"


class PuzzleRating(models.Model):
    """A player's rating at puzzles. It starts low, so that a newcomer's are short."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="puzzle_rating"
    )
    rating = models.FloatField(default=900)
    deviation = models.FloatField(default=250)
    volatility = models.FloatField(default=Glicko.volatility)

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f} at puzzles"

    @property
    def glicko(self) -> Glicko:
        return Glicko(self.rating, self.deviation, self.volatility)
