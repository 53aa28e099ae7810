from collections.abc import Collection
from datetime import datetime, timedelta

from django.dispatch import receiver
from django.utils import timezone

from games.models import Game, Player
from games.play.awaiting import Item
from games.play.signals import (
    GameResult,
    listing_what_awaits,
    online_game_finished,
    online_game_started,
)
from games.players.actions.players import lock_players
from games.players.signals import (
    guest_merged,
    name_reset,
    player_about_to_leave,
    player_banned,
    player_leaving,
    player_renamed,
    players_meeting,
    players_shown,
)
from games.sockets.signals import site_clock_went_back, site_was_down
from lobby.base.events import refresh_pages
from lobby.challenges.actions import challenges
from lobby.challenges.awaiting import items_for
from lobby.chat.actions import move_lines
from lobby.classes.actions.classes import delete_classes_of
from lobby.classes.actions.sessions import end_sessions
from lobby.friends.actions import move_friendships
from lobby.models import Challenge, Closure, Entry, Membership, Room
from lobby.names import actions as names
from lobby.names.queries import aliases_between, rolls_of
from lobby.presence.queries.hiding import hidden_from
from lobby.presence.queries.relations import require_may_meet, shown_to
from lobby.rooms.actions.parting import part_from_pupils
from lobby.rooms.actions.rooms import leave_all_rooms, move_memberships
from lobby.safety.actions import delete_reports_of_pupil, move_reports, pass_reports_to_owner
from lobby.safety.awaiting import report_items_for
from lobby.tournaments.actions import outages, scoring
from lobby.tournaments.actions.players import move_entries, withdraw_entries


@receiver(online_game_started)
def on_online_game_started(game: Game, **kwargs: object) -> None:
    challenges.close_superseded(game, timezone.now())


@receiver(online_game_finished)
def on_online_game_finished(result: GameResult, **kwargs: object) -> None:
    if result.event:
        scoring.score(result)
    refresh_pages(result.player_ids)


@receiver(listing_what_awaits)
def on_listing_what_awaits(
    player: Player, items: list[Item], now: datetime, **kwargs: object
) -> None:
    items += items_for(player, now) + report_items_for(player)


@receiver(guest_merged)
def on_guest_merged(guest: Player, account: Player, **kwargs: object) -> None:
    now = timezone.now()
    names.move_aliases(guest, account, now)
    move_entries(guest, account, now)
    move_memberships(guest, account, now)
    for roll in rolls_of(account.pk, now):
        names.name_newcomer(roll, account, now)
    guest.host_links.update(host=account)
    move_lines(guest, account)
    move_reports(guest, account)
    challenges.move_challenges(guest, account, now)
    move_friendships(guest, account)
    for room in Room.objects.classes().filter(removals__player=account):
        part_from_pupils(room, account.pk, now)
    challenges.close_with_outsiders([account.pk], now)
    room_mates = Membership.objects.beside(account.pk).values_list("player", flat=True)
    refresh_pages([account.pk, *room_mates])


@receiver(player_banned)
def on_player_banned(player: Player, now: datetime, **kwargs: object) -> None:
    _remove_from_lobby(player, Entry.State.REMOVED, now)
    end_sessions(Membership.objects.filter(room__host=player))  # a teacher knows every card


@receiver(player_about_to_leave)
def on_player_about_to_leave(player: Player, now: datetime, **kwargs: object) -> None:
    delete_classes_of(player, now)


@receiver(player_leaving)
def on_player_leaving(player: Player, now: datetime, **kwargs: object) -> None:
    _remove_from_lobby(player, Entry.State.LEFT, now)
    player.entries.update(name="")
    if player.is_pupil:
        delete_reports_of_pupil(player)
    if player.is_bot:
        pass_reports_to_owner(player)


@receiver(players_meeting)
def on_players_meeting(player_ids: tuple[int, int], **kwargs: object) -> dict[int, str]:
    now = timezone.now()
    require_may_meet(*player_ids, now)
    return aliases_between(*player_ids, now)


@receiver(players_shown)
def on_players_shown(
    viewer_id: int | None, player_ids: Collection[int], **kwargs: object
) -> set[int]:
    return hidden_from(viewer_id, player_ids, timezone.now())


@receiver(player_renamed)
def on_player_renamed(player_id: int, now: datetime, **kwargs: object) -> None:
    names.follow_own_name(player_id, now)
    refresh_pages(shown_to(player_id))


@receiver(name_reset)
def on_name_reset(player_id: int, now: datetime, **kwargs: object) -> None:
    names.reset_names(player_id, now)
    refresh_pages(shown_to(player_id))


@receiver(site_was_down)
def on_site_was_down(since: datetime, all_back_at: datetime, **kwargs: object) -> None:
    outages.give_back_outage(since, all_back_at)


@receiver(site_clock_went_back)
def on_site_clock_went_back(by: timedelta, now: datetime, **kwargs: object) -> None:
    outages.set_tournaments_back(by, now)


def _remove_from_lobby(player: Player, entry_state: Entry.State, now: datetime) -> None:
    lock_players(player.pk)
    refresh_pages(shown_to(player.pk))
    challenges.close_all(Challenge.objects.open(now).of(player.pk), Closure.CANCELLED, now)
    leave_all_rooms(player.pk)
    withdraw_entries(player, entry_state, now)
