"""Signing pupils out of every device."""

from django.db import transaction
from django.db.models import F

from games.models import Player
from games.sockets.actions.connections import disconnect
from lobby.classes.actions.locks import lock_class
from lobby.models.chat import MembershipQuerySet


@transaction.atomic
def sign_out_class(teacher_id: int, code: str) -> None:
    end_sessions(lock_class(teacher_id, code, with_members=True).memberships.all())


def end_sessions(memberships: MembershipQuerySet) -> None:
    pupil_ids = list(memberships.with_cards().values_list("player", flat=True))
    Player.objects.filter(pk__in=pupil_ids).update(sign_outs=F("sign_outs") + 1)
    for pupil_id in pupil_ids:
        disconnect(pupil_id)
