from datetime import datetime

from django.db import transaction

from games.models import PassedLesson, Player
from games.players.actions.players import lock_actor


@transaction.atomic
def pass_lesson(player: Player, slug: str, now: datetime) -> None:
    lock_actor(player.pk)
    PassedLesson.objects.get_or_create(player=player, lesson=slug, defaults={"passed_at": now})


def move_passes(guest: Player, account: Player) -> None:
    """Give an account its guest's lessons. Both are locked."""
    known = account.passed_lessons.values("lesson")
    guest.passed_lessons.exclude(lesson__in=known).update(player=account)
    guest.passed_lessons.all().delete()
