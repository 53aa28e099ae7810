"""Steps that name a player on a host's roll. Each needs that player locked."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain, count

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.base.lookalikes import skeleton
from games.base.refusals import Refusal, RefusalError
from games.engine import Mark
from games.models import Game, Mode, Player
from games.models.player import LONGEST_NAME
from games.play import pace
from games.play.actions.seats import name_seat, show_new_name
from games.players.actions.naming import give_name
from games.players.limits import RENAMES
from games.players.names import clean_name
from lobby.base.events import refresh_pages
from lobby.models import Alias, Entry, Membership, Pairing, Room
from lobby.names.first_names import clean_first_name, require_distinct
from lobby.names.queries import MEMBER_NAME, Roll, aliases_between, is_in_use, rolls_of

UNUSED_ALIASES_KEPT_FOR = timedelta(days=90)


def name_newcomer(roll: Roll, player: Player, now: datetime, text: str | None = None) -> None:
    """Name someone who has just taken a place. A name that is taken gains a number."""
    if player.is_pupil:
        return
    alias, name = roll.alias_of(player), roll.name_of(player, now)
    is_given = bool(alias and alias.is_given)
    is_typed = text is not None and text != name and not is_given
    if is_typed:
        name = clean_name(text or "")
    name = _numbered(name, roll.taken_for(player, now))
    _store(roll, player, name, now, is_given=is_given)
    if is_typed:
        _make_a_guests_own(roll, player, name, now)


def choose_name(roll: Roll, player: Player, text: str, now: datetime) -> None:
    """Change a name at the player's own request."""
    RENAMES.spend(player.pk)
    if roll.has_named(player):
        raise RefusalError(
            Refusal.NOT_ALLOWED, _("The host has named you, so only they can change your name.")
        )
    name = _require_free(clean_name(text), roll.taken_for(player, now))
    _store(roll, player, name, now, is_given=False)
    _make_a_guests_own(roll, player, name, now)


def name_as_host(roll: Roll, player: Player, text: str, now: datetime) -> None:
    """With no text, they have their own name back."""
    if player.is_pupil:
        name_pupil(player, text, now)
        return
    is_taken, is_given = roll.taken_for(player, now), bool(text.strip())
    name = _require_free(clean_name(text), is_taken) if is_given else player.name
    _store(roll, player, _numbered(name, is_taken), now, is_given=is_given)


def correct_result(entry: Entry, text: str, now: datetime) -> None:
    """Name an entrant of a finished tournament. That is their name from now on, if it is free."""
    assert entry.player
    if entry.player.is_pupil:
        name_pupil(entry.player, text, now)
        return
    is_taken = _taken_beside(entry)
    name = _require_free(clean_name(text), is_taken) if text.strip() else entry.player.name
    _name_entries(Entry.objects.filter(pk=entry.pk), entry.player, _numbered(name, is_taken), now)
    with suppress(RefusalError):
        name_as_host(Roll.of(entry.tournament), entry.player, text, now)


def name_pupil(pupil: Player, text: str, now: datetime) -> None:
    """The name on their card, which all their results have too. With no text, it stays."""
    place = pupil.memberships.select_related("room").get()
    if text.strip():
        pupil.name = clean_first_name(text)
        classmates = place.room.memberships.with_cards().exclude(pk=place.pk)
        require_distinct([*classmates.values_list("player__name", flat=True), pupil.name])
        pupil.save(update_fields=["name", "name_key", "name_skeleton"])
    _name_entries(pupil.entries.all(), pupil, pupil.name, now)
    show_new_name(pupil.pk, now)
    make_way_for_pupils(place.room, now)


def make_way_for_pupils(room: Room, now: datetime) -> None:
    """A member without a card gains a number if a pupil has their name."""
    for member in room.memberships.filter(card=None).select_related("player"):
        name_newcomer(Roll(room.host_id), member.player, now)
    refresh_pages(room.member_ids())


def follow_own_name(player_id: int, now: datetime) -> None:
    """A player's new name replaces any that they chose before, but none that a host gave."""
    player = Player.objects.get(pk=player_id)
    player.aliases.filter(is_given=False).delete()
    for roll in rolls_of(player_id, now):
        if not roll.alias_of(player):
            name = _require_free(player.name, roll.taken_for(player, now))
            _store(roll, player, name, now, is_given=False)


def reset_names(player_id: int, now: datetime) -> None:
    """Put a player's own name in place of every other that they have, in results too."""
    player = Player.objects.get(pk=player_id)
    player.aliases.all().delete()
    for entry in player.entries.exclude(name=player.name):
        name = _numbered(player.name, _taken_beside(entry))
        _name_entries(player.entries.filter(pk=entry.pk), player, name, now)
    for roll in rolls_of(player_id, now):
        name_as_host(roll, player, "", now)
    in_event = dict(player.entries.values_list("tournament", "name"))
    for side in Mark:
        games = Game.objects.filter(Q((side.value, player)), mode=Mode.ONLINE)
        named = games.filter(tags__has_key=side.name).values_list("pk", "event", "tags")
        for game_id, event, tags in named:
            if tags[side.name] != in_event.get(event):
                name_seat(game_id, now, player_id, in_event.get(event, ""))


def carry_names(room: Room, new_host_id: int, now: datetime) -> None:
    """A room is about to change hands. Members whom its new host has not named keep theirs."""
    on_roll = Roll(new_host_id).names(now)
    known, taken = {pk for pk, _name in on_roll}, {skeleton(name) for _pk, name in on_roll}
    given = Alias.objects.filter(host=room.host_id, is_given=True).values_list("player", flat=True)
    newcomers = room.memberships.exclude(player__among=known - {None}).order_by("pk")
    Alias.objects.filter(host=new_host_id, player__in=newcomers.values("player")).delete()
    for player_id, own, old in newcomers.values_list("player", "player__name", MEMBER_NAME):
        name = _numbered(old, lambda one: skeleton(one) in taken)
        taken.add(skeleton(name))
        if (is_given := player_id in given) or name != own:
            Alias.objects.create(
                host_id=new_host_id, player_id=player_id, name=name, is_given=is_given, named_at=now
            )


def move_member_aliases(old_host: Player, new_host: Player) -> None:
    new_host.member_aliases.filter(player__in=old_host.member_aliases.values("player")).delete()
    old_host.member_aliases.update(host=new_host)


def move_aliases(guest: Player, account: Player, now: datetime) -> None:
    """Before the guest's places move. An entrant plays on under the name that they joined with."""
    move_member_aliases(guest, account)
    for roll in rolls_of(guest.pk, now):
        if roll.entries(now).filter(player=guest).exists() and not roll.alias_of(guest):
            _store_alias(roll, guest, guest.name, now, is_given=False)
    given = account.aliases.filter(is_given=True)
    guest.aliases.filter(host__in=given.values("host"), is_given=False).delete()
    account.aliases.filter(host__in=guest.aliases.values("host")).delete()
    guest.aliases.update(player=account)


def delete_unused_aliases(now: datetime) -> None:
    old = Alias.objects.filter(named_at__lt=now - UNUSED_ALIASES_KEPT_FOR)
    old.exclude(is_in_use(now)).delete()


def _store(roll: Roll, player: Player, name: str, now: datetime, *, is_given: bool) -> None:
    if is_given or name != player.name:
        _store_alias(roll, player, name, now, is_given=is_given)
    else:
        player.aliases.filter(host=roll.host_id or 0).delete()
    _name_entries(roll.entries(now).filter(player=player), player, name, now)
    playing = list(pace.in_progress().of(player.pk))
    for game in playing:
        if game.x_id and game.o_id and not game.event:
            alias = aliases_between(game.x_id, game.o_id, now).get(player.pk, "")
            name_seat(game.pk, now, player.pk, alias)
    rooms = roll.memberships().filter(player=player).values("room")
    mates = Membership.objects.filter(room__in=rooms).values_list("player", flat=True)
    refresh_pages([player.pk, *mates, *(seat for game in playing for seat in game.player_ids)])


def _store_alias(roll: Roll, player: Player, name: str, now: datetime, *, is_given: bool) -> None:
    if roll.host_id:
        fields = {"name": name, "is_given": is_given, "named_at": now}
        player.aliases.update_or_create(host_id=roll.host_id, defaults=fields)


def _name_entries(entries: QuerySet[Entry], player: Player, name: str, now: datetime) -> None:
    if not (changed := list(entries.exclude(name=name).values_list("pk", flat=True))):
        return
    Entry.objects.filter(pk__in=changed).update(name=name)
    played = Pairing.objects.filter(Q(x__in=changed) | Q(o__in=changed), game__isnull=False)
    for game_id in played.values_list("game", flat=True):
        name_seat(game_id, now, player.pk, name)


def _make_a_guests_own(roll: Roll, player: Player, name: str, now: datetime) -> None:
    """So that a guest has one name to know, unless that would change it for another host."""
    if player.is_guest and rolls_of(player.pk, now) == {roll}:
        with suppress(RefusalError):  # an account has it
            give_name(player, name)


def _taken_beside(entry: Entry) -> Callable[[str], bool]:
    others = Entry.objects.filter(tournament=entry.tournament_id).exclude(pk=entry.pk)
    taken = set(map(skeleton, others.values_list("name", flat=True)))
    return lambda name: skeleton(name) in taken


def _require_free(name: str, is_taken: Callable[[str], bool]) -> str:
    if is_taken(name):
        raise RefusalError(
            Refusal.NAME_TAKEN,
            _(
                "A room-mate or another player here already has that name, or one that looks "
                "like it. Choose another."
            ),
        )
    return name


def _numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name if it is free, or else "Name (2)", and so on."""
    suffixes = chain([""], (f" ({number})" for number in count(2)))
    forms = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(form for form in forms if not is_taken(form))
