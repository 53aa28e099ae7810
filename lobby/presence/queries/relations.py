"""What two players are to each other."""

from collections.abc import Callable, Collection
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Block, Game, Player
from lobby.models import Challenge, ChatLine, ChatMode, Friendship, Membership
from lobby.presence.queries.circles import circles_of, may_meet
from lobby.presence.queries.hiding import hidden_from


def are_friends(one: int, other: int) -> bool:
    return Friendship.objects.between(one, other).agreed().exists()


def are_close(one: int, other: int) -> bool:
    """Friends or room-mates."""
    return are_friends(one, other) or Membership.objects.shared_by(one, other).exists()


def require_may_meet(one: int, other: int, now: datetime) -> None:
    circles = circles_of([one, other], now)
    if not may_meet(circles[one], circles[other]):
        raise RefusalError(
            Refusal.UNAVAILABLE,
            _("One of you is in a hidden room or a private tournament, and the other is not."),
        )


def require_no_pupil(player: Player) -> None:
    if player.is_pupil:
        raise RefusalError(Refusal.NOT_ALLOWED, _("With a pupil’s card, you stay with your class."))


def is_hidden_from(viewer_id: int, player_id: int, now: datetime) -> bool:
    return player_id in hidden_from(viewer_id, [player_id], now)


def who_may_play(player_ids: list[int], now: datetime) -> Callable[[int, int], bool]:
    """A test of any two of these: neither blocks the other, and no circle keeps them apart."""
    blocks = Block.objects.filter(player__among=player_ids, kind=Block.Kind.BLOCK)
    blocked, circles = set(blocks.values_list("player", "target")), circles_of(player_ids, now)

    def may_play(one: int, other: int) -> bool:
        is_blocked = (one, other) in blocked or (other, one) in blocked
        return not is_blocked and may_meet(circles[one], circles[other])

    return may_play


def game_chat_mode(shared_rooms: Collection[str], *, are_friends: bool) -> ChatMode:
    """A game's chat mode: the strictest of the rooms that the two share, for friends too."""
    if shared_rooms:
        return max(map(ChatMode, shared_rooms), key=list(ChatMode).index)
    return ChatMode.FREE if are_friends else ChatMode.PRESETS


def shown_to(player_id: int) -> set[int]:
    """Whose lobby state may hold this player's name or words. Any others follow at a check."""
    lines = ChatLine.objects.filter(author=player_id)
    joined = Membership.objects.filter(player=player_id)
    rooms = Q(room__in=joined.values("room")) | Q(room__in=lines.values("room"))
    games = Game.objects.filter(pk__in=lines.values("game")).values_list("x", "o")
    challenges = Challenge.objects.of(player_id).filter(outcome="")
    friends = Friendship.objects.of(player_id).values_list("asker", "asked")
    pairs = [*games, *challenges.values_list("challenger", "opponent"), *friends]
    return {
        player_id,
        *Membership.objects.filter(rooms).values_list("player", flat=True),
        *(other for pair in pairs for other in pair if other),
    }
