"""What a report quotes."""

from django.db.models import Q

from games.models import Game
from lobby.models import ChatLine, Membership, PastLine, PastMembership
from lobby.rooms.limits import REPORTABLE_MESSAGES

REPLIES_QUOTED = 100


def conversation(reporter_id: int, reported_id: int) -> list[dict[str, str]]:
    """What the reported said where the reporter could read it, and the reporter's replies."""
    lines = _readable_by(reporter_id, reported_id)
    said = _both_ends([line for line in lines if line.author_id == reported_id])
    chats = {line.chat for line in said}
    replies = [line for line in lines if line.author_id == reporter_id and line.chat in chats]
    return [
        {
            "at": line.sent_at.isoformat(sep=" ", timespec="seconds"),
            "chat": line.chat,
            "by": "reported" if line.author_id == reported_id else "reporter",
            "name": line.sent_as,
            "text": line.text,
        }
        for line in sorted([*said, *replies[-REPLIES_QUOTED:]], key=lambda line: line.pk)
    ]


def _readable_by(reporter_id: int, reported_id: int) -> list[ChatLine | PastLine]:
    """Both players' lines that were in a chat while the reporter was, oldest first."""
    games = Game.objects.between(reporter_id, reported_id).values("pk")
    shown, past = Q(game__in=games), Q(chat__in=games)
    for room, joined_at in Membership.objects.filter(player=reporter_id).values_list(
        "room", "joined_at"
    ):
        shown |= Q(room=room)
        past |= Q(chat=room, removed_at__gte=joined_at)
    for stay in PastMembership.objects.filter(player=reporter_id):
        shown |= Q(room=stay.chat, sent_at__lte=stay.left_at)
        past |= Q(chat=stay.chat, sent_at__lte=stay.left_at, removed_at__gte=stay.joined_at)
    by_either = Q(author__in=[reporter_id, reported_id])
    # In this order, a line that moves between the two reads is found twice and not missed.
    lines: list[ChatLine | PastLine] = [
        *ChatLine.objects.filter(by_either, shown),
        *PastLine.objects.filter(by_either, past),
    ]
    return sorted({line.pk: line for line in lines}.values(), key=lambda line: line.pk)


def _both_ends(lines: list[ChatLine | PastLine]) -> list[ChatLine | PastLine]:
    """Over the limit it is the middle that goes, so a flood cannot push out what came before."""
    most = REPORTABLE_MESSAGES.most
    return lines[: most // 2] + lines[max(most // 2, len(lines) - (most - most // 2)) :]
