"""What a teacher can set for the week: a lesson, or some puzzles of one theme."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django_stubs_ext import StrOrPromise

from games.ai.puzzles import shipped_puzzles
from games.models import PassedLesson, PuzzleAttempt
from games.training.lessons.course import LESSONS
from games.training.puzzles.exercise import shipped_id
from games.training.puzzles.theme_words import THEME_WORDS
from lobby.models import Room

#: A week, and the whole day of the next lesson.
SHOWN_FOR = timedelta(days=8)
PUZZLES_A_TASK = 5


@dataclass(frozen=True)
class Task:
    slug: str
    title: StrOrPromise
    is_lesson: bool

    @property
    def key(self) -> str:
        return f"{'lesson' if self.is_lesson else 'theme'}:{self.slug}"

    @property
    def goal(self) -> int:
        return 1 if self.is_lesson else PUZZLES_A_TASK

    def get_absolute_url(self) -> str:
        if self.is_lesson:
            return reverse("learn", query={"lesson": self.slug})
        return reverse("themed-puzzle", args=[self.slug])

    def done_by(self, player_ids: Collection[int], since: datetime) -> Counter[int]:
        """How far each is towards the goal. A lesson is passed only once, so an old pass counts."""
        if self.is_lesson:
            passes = PassedLesson.objects.filter(player__among=player_ids, lesson=self.slug)
            return Counter(passes.values_list("player", flat=True))
        attempts = PuzzleAttempt.objects.filter(player__among=player_ids, solved_at__gte=since)
        puzzles, done = shipped_puzzles(), Counter[int]()
        for player_id, key in attempts.filter(revealed=False).values_list("player", "puzzle"):
            if (puzzle := puzzles.get(shipped_id(key))) and self.slug in puzzle.themes:
                done[player_id] = min(self.goal, done[player_id] + 1)
        return done


TASKS = {
    task.key: task
    for task in (
        *(Task(lesson.slug, lesson.title, is_lesson=True) for lesson in LESSONS.values()),
        *(Task(theme, words.name, is_lesson=False) for theme, words in THEME_WORDS.items()),
    )
}


def this_weeks_task(room: Room, now: datetime) -> Task | None:
    is_recent = room.task_set_at and now - room.task_set_at < SHOWN_FOR
    return TASKS.get(room.task) if is_recent else None
