"""Asking for, agreeing to and ending a friendship."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Block, Player
from games.players.actions.players import lock_actor
from games.players.queries import id_after_merge
from lobby.base.events import refresh_pages
from lobby.friends import limits
from lobby.models import DeclinedFriendship, Friendship
from lobby.presence.queries.relations import is_hidden_from, require_may_meet

DECLINED_FOR = timedelta(days=30)


@transaction.atomic
def befriend(player_id: int, other_id: int, now: datetime) -> Friendship:
    """Ask, or agree if the other has asked. Doing it again changes nothing."""
    other_id = id_after_merge(other_id)
    lock_actor(player_id, other_id)
    if other_id == player_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("You cannot add yourself as a friend."))
    other = Player.objects.people().filter(pk=other_id, banned=False).first()
    is_barred = Block.objects.between(player_id, other_id).exists()
    if not other or is_barred or is_hidden_from(player_id, other_id, now):
        raise RefusalError(Refusal.UNAVAILABLE, _("That player is not available."))
    friendship = Friendship.objects.between(player_id, other_id).first()
    if friendship and friendship.standing_for(player_id) != Friendship.Standing.ASKING:
        return friendship
    require_may_meet(player_id, other_id, now)
    # Other people's requests do not count, or they could fill the list.
    own = Friendship.objects.of(player_id).exclude(asked=player_id, agreed_at=None)
    limits.FRIENDS.enforce(own.count() + 1)
    if friendship:
        friendship.agreed_at = now
        friendship.save()
    else:
        friendship = _ask(player_id, other, now)
    refresh_pages([player_id, other_id])
    return friendship


@transaction.atomic
def unfriend(player_id: int, other_id: int, now: datetime) -> None:
    """Withdraw a request. Or decline one or end a friendship, so that they cannot ask again."""
    other_id = id_after_merge(other_id)
    lock_actor(player_id, other_id)
    end_friendship(player_id, other_id, now)
    refresh_pages([player_id, other_id])


def end_friendship(player_id: int, other_id: int, now: datetime) -> None:
    friendship = Friendship.objects.between(player_id, other_id).first()
    if not friendship:
        return
    if friendship.standing_for(player_id) != Friendship.Standing.ASKED:
        DeclinedFriendship.objects.filter(declined_at__lt=now - DECLINED_FOR).delete()
        DeclinedFriendship.objects.create(player_id=player_id, asker_id=other_id, declined_at=now)
    friendship.delete()


def move_friendships(guest: Player, account: Player) -> None:
    """Give an account its guest's friends. If both knew someone, either's agreement holds."""
    for moved in Friendship.objects.of(guest.pk):
        other = moved.other_than(guest.pk)
        kept = Friendship.objects.between(account.pk, other.pk).first()
        refresh_pages([other.pk])
        if not kept and other != account:
            setattr(moved, "asker" if moved.asker_id == guest.pk else "asked", account)
            moved.save()
            continue
        crossed = kept and kept.standing_for(account.pk) != moved.standing_for(guest.pk)
        if kept and crossed and not kept.agreed_at:
            kept.agreed_at = moved.agreed_at or max(kept.asked_at, moved.asked_at)
            kept.save()
        moved.delete()
    for block in Block.objects.filter(Q(player=account) | Q(target=account), kind=Block.Kind.BLOCK):
        Friendship.objects.between(block.player_id, block.target_id).delete()
    guest.friendships_declined.update(player=account)
    guest.friendships_denied.update(asker=account)


def _ask(player_id: int, other: Player, now: datetime) -> Friendship:
    if other.friendships_declined.filter(asker=player_id, declined_at__gt=now - DECLINED_FOR):
        raise RefusalError(
            Refusal.UNAVAILABLE,
            _("They have said no. If they change their mind, they can ask you."),
        )
    unanswered = other.friendships_offered.filter(agreed_at=None)
    limits.FRIEND_REQUESTS.enforce(unanswered.count() + 1, name=other.name)
    limits.NEW_FRIENDS.spend(player_id)
    # Or a request could be withdrawn before each answer, and sent again.
    limits.REPEATED_REQUESTS.spend(f"{player_id}-{other.pk}")
    other.friendships_denied.filter(player=player_id).delete()
    return Friendship.objects.create(asker_id=player_id, asked=other, asked_at=now)
