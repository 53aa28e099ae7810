"""What a teacher sees of pupils. It starts from cards, so it can show no other member."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, F

from games.engine import Mark
from games.models import BeatenOpponent, Game, PassedLesson, Player, PuzzleAttempt
from games.models.creatures import CREATURES, Creature
from games.training.lessons.course import LESSONS, Lesson
from lobby.classes.tasks import TASKS
from lobby.models import Membership, Room


class Progress(NamedTuple):
    pupil: Player
    lessons: list[Lesson]
    puzzles: int
    beaten: list[Creature]
    games: int
    #: How far they are towards the goal of the latest task.
    task: int


def progress_of(room: Room, cards: Sequence[Membership]) -> list[Progress]:
    """In a fixed number of queries."""
    ids = [card.player_id for card in cards]
    passed, beaten = defaultdict(set), defaultdict(set)
    for pk, slug in PassedLesson.objects.filter(player__in=ids).values_list("player", "lesson"):
        passed[pk].add(slug)
    for pk, key in BeatenOpponent.objects.filter(player__in=ids).values_list("player", "creature"):
        beaten[pk].add(key)
    solved = PuzzleAttempt.objects.filter(player__in=ids, solved_at__isnull=False)
    puzzles, games = (
        dict(solved.values_list("player").annotate(count=Count("*"))),
        _finished_games(ids),
    )
    task = TASKS.get(room.task)
    done = task.done_by(ids, room.task_set_at) if task and room.task_set_at else Counter()
    return [
        Progress(
            card.player,
            [lesson for lesson in LESSONS.values() if lesson.slug in passed[card.player_id]],
            puzzles.get(card.player_id, 0),
            [creature for creature in CREATURES if creature.key in beaten[card.player_id]],
            games[card.player_id],
            done[card.player_id],
        )
        for card in cards
    ]


def _finished_games(player_ids: list[int]) -> Counter[int]:
    """A game on one device has its player in both seats, and counts once."""
    counted, finished = Counter[int](), Game.objects.exclude(result="").order_by()
    for side, games in (Mark.X, finished), (Mark.O, finished.exclude(x=F("o"))):
        seated = games.filter(**{f"{side}__in": player_ids}).values_list(side.value)
        counted.update(dict(seated.annotate(count=Count("*"))))
    return counted
