"""Steps that take lines and members out of a chat, and keep them for reports."""

from datetime import datetime

from django.db.models import QuerySet

from lobby.models import ChatLine, Membership, PastLine, PastMembership
from lobby.rooms import limits


def archive_lines(lines: QuerySet[ChatLine], now: datetime) -> None:
    retired = PastLine.objects.bulk_create(
        (
            PastLine(
                id=line.pk,
                chat=line.chat,
                author_id=line.author_id,
                sent_as=line.sent_as,
                text=line.text,
                sent_at=line.sent_at,
                removed_at=now,
            )
            for line in lines
        ),
    )
    lines.delete()
    most = limits.REPORTABLE_MESSAGES.most
    for chat, author_id in {(line.chat, line.author_id) for line in retired}:
        kept = PastLine.objects.filter(chat=chat, author=author_id).order_by("pk")
        # From the middle, or a flood would push out what came before it.
        if (excess := kept.count() - most) > 0:
            PastLine.objects.filter(pk__in=kept[most // 2 : most // 2 + excess]).delete()


def archive_membership(membership: Membership, now: datetime) -> None:
    stays = PastMembership.objects.filter(player=membership.player_id)
    if not stays.filter(chat=membership.room_id).update(left_at=now):
        stays.create(
            player_id=membership.player_id,
            chat=membership.room_id,
            joined_at=membership.joined_at,
            left_at=now,
        )
        stays.filter(pk__in=stays.order_by("-left_at")[limits.PAST_ROOMS.most :]).delete()
    membership.delete()
