"""A member has one name in all that belongs to a host, and results keep theirs."""

import csv
import json
import re
from datetime import timedelta

import pytest

from games.models import Game, Player
from games.players.actions.erase import erase_player
from games.players.actions.merge import merge_guest
from games.players.actions.naming import lock_and_rename
from games.players.actions.sanctions import ban, lift_ban
from lobby.chat import actions as chat
from lobby.models import Alias, Entry, Report, Tournament
from lobby.names.actions import delete_unused_aliases
from lobby.page.queries.state import Viewer, read_summaries, with_lines
from lobby.presence.queries.roster import WhoIsOnline
from lobby.rooms.actions import hosts, rooms
from lobby.safety import actions as safety
from lobby.tournaments.actions import entering, hosting
from lobby.tournaments.queries.standings import Table
from tests.accounts.factories import account
from tests.factories import client_of, guest, online_game, race, refused
from tests.lobby.factories import ADDRESS, go_online, now, online, room_of, state_of
from tests.lobby.tournaments.factories import entry_of, pair, running, standings, waiting, win

pytestmark = pytest.mark.django_db


def names(tournament):
    return [name for name, _points in standings(tournament)]


def seats(game):
    return sorted(str(Game.objects.get(pk=game.pk)).split(" against "))


def members_seen_by(player):
    return [member.name for member in state_of(player).rooms[0].members]


def own_name(player):
    return Player.objects.get(pk=player.pk).name


def offered_to(client, tournament):
    page = client.get(tournament.get_absolute_url()).text
    (name,) = re.findall(r'name="own-name" value="([^"]*)"', page)
    return name


def host_renames(tournament, player, text):
    entry = tournament.entries.get(player=player)
    hosting.rename_entrant(tournament.host_id, tournament.pk, entry.pk, text, now())


def won_and_ended(winner, loser):
    tournament = running(winner, loser)
    game = win(*pair(tournament), winner)
    hosting.end(tournament.host_id, tournament.pk, now())
    return tournament, game


def test_a_visitor_is_offered_a_name_and_has_it_once_they_join(client):
    tournament = waiting()
    name = offered_to(client, tournament)
    assert (len(name) > 1, Player.objects.count()) == (True, 1)
    client.post(tournament.get_absolute_url(), {"do": "join", "own-name": name})
    assert names(tournament) == [name] == [Entry.objects.get().player.name]


def test_joining_leaves_an_accounts_own_name_and_the_next_one_offers_the_same():
    member, tournament = account("Maple"), waiting()
    assert offered_to(client_of(member), tournament) == "Maple"
    entering.join(member.pk, tournament.pk, now(), " Sam  B ")
    assert (names(tournament), own_name(member)) == (["Sam B"], "Maple")
    offers = [
        offered_to(client_of(member), one) for one in (waiting(host=tournament.host), waiting())
    ]
    assert offers == ["Sam B", "Maple"]


def test_a_guests_name_with_one_host_stays_when_they_join_another(ann):
    first, second = waiting(ann), waiting()
    entering.join(ann.pk, second.pk, now(), "Ninja")
    assert (names(first), names(second)) == (["Ann"], ["Ninja"])


@pytest.mark.parametrize("bad", ["", "x", "x" * 21, "Admin", "shit head", "a\u202eb"])
def test_a_bad_name_enters_nobody(ann, bad):
    tournament = waiting()
    answer = client_of(ann).post(tournament.get_absolute_url(), {"do": "join", "own-name": bad})
    assert (400 <= answer.status_code < 500, Entry.objects.count()) == (True, 0)


@pytest.mark.parametrize(("public", "shown"), [(False, "Maple"), (True, "Maple (2)")])
def test_an_accounts_name_is_free_only_in_private(ann, public, shown):
    account("Maple")
    tournament = waiting(public=public)
    entering.join(ann.pk, tournament.pk, now(), "Maple")
    assert names(tournament) == [shown]


def test_two_sams_read_the_same_everywhere(client):
    first, second, host = online("One"), account("Two"), guest("Host")
    tournament, room = running(host=host), room_of(host, first, second)
    for player, name in (first, "Sam"), (second, "S\u0410M"):
        entering.join(player.pk, tournament.pk, now(), name)
    entering.join(second.pk, tournament.pk, now(), "Sam")
    both = ["Sam", "Sam (2)"]
    go_online(second)
    (game,) = pair(tournament)
    (board,) = Table(tournament, now(), with_boards=True).shown_to(None, None).boards
    viewpoint = read_summaries([Viewer(first.pk, None)], now())[first.pk, None].viewpoint
    roster = json.loads(WhoIsOnline.read().encoded_for(first.pk, viewpoint))
    sent = [
        chat.say(one.pk, where, "Oops", now())
        for where in (room.pk, game.pk)
        for one in (first, second)
    ]
    (beside_game,) = with_lines(read_summaries([Viewer(first.pk, game.pk)], now()).values())
    win(game, first)
    address = tournament.get_absolute_url()
    spreadsheet = csv.reader(client.get(f"{address}standings.csv").text.splitlines()[1:])
    line = json.loads(client.get(f"/api/v1{address}games/").getvalue())
    for shown in (
        names(tournament),
        seats(game),
        [board.x, board.o],
        members_seen_by(host)[1:],
        [roster["games"][0][side] for side in "xo"],
        [one["name"] for one in roster["players"]],
        {json.loads(one["encoded"])["author"]["name"] for one in sent},
        {one.author.name for one in beside_game.lines},
        [row[1] for row in spreadsheet],
        re.findall(r'\[[XO] "(.*)"', client.get(f"{address}export/").text),
        [line[side]["name"] for side in "xo"],
    ):
        assert sorted(shown) == both


def test_a_long_name_makes_room_for_its_number():
    assert names(waiting(guest("x" * 20), guest("x" * 20)))[1] == "x" * 16 + " (2)"


def test_two_who_join_at_once_get_two_names(ann, bob):
    tournament = waiting()
    race(
        *(lambda one=one: entering.join(one.pk, tournament.pk, now(), "Sam") for one in (ann, bob))
    )
    assert sorted(names(tournament)) == ["Sam", "Sam (2)"]


@pytest.mark.parametrize("in_the_room", [False, True])
def test_a_hosts_rename_reaches_the_game_and_its_owner(ann, bob, in_the_room):
    tournament = running(ann, bob)
    room, (game,) = room_of(tournament.host, ann), pair(tournament)
    if in_the_room:
        hosts.rename_member(room.host_id, room.code, ann.pk, "Ann B")
    else:
        host_renames(tournament, ann, "Ann B")
    assert seats(game) == sorted(names(tournament)) == ["Ann B", "Bob"]
    assert Game.objects.get(pk=game.pk).version > game.version
    assert members_seen_by(ann) == ["Host", "Ann B"]
    assert [state_of(one).given_names for one in (ann, bob)] == [["Ann B"], []]
    assert Table(tournament, now()).shown_to(ann.pk, 1).own.is_named_by_host


def test_it_reaches_a_game_between_room_mates_and_no_game_with_a_stranger(ann, bob, cat):
    room = room_of(cat, ann, bob)
    with_mate, with_stranger = (
        online_game(ann, bob),
        online_game(ann, guest("Dan"), time_control="1d"),
    )
    hosts.rename_member(cat.pk, room.code, ann.pk, "Ann B")
    assert (seats(with_mate), seats(with_stranger)) == (["Ann B", "Bob"], ["Ann", "Dan"])
    hosts.rename_member(cat.pk, room.code, ann.pk, "")
    assert seats(with_mate) == ["Ann", "Bob"]


def test_a_member_cannot_undo_a_given_name(ann):
    tournament = waiting(ann)
    room = room_of(tournament.host, ann)
    host_renames(tournament, ann, "Desk 4")
    with refused("not-allowed", "host has named you"):
        entering.rename(ann.pk, tournament.pk, "Ninja", now())
    lock_and_rename(ann.pk, "Ninja")
    entering.leave(ann.pk, tournament.pk, now())
    rooms.leave_room(ann.pk, room.code)
    entering.join(ann.pk, tournament.pk, now(), "Ninja")
    rooms.join_room(ann.pk, room.code, ADDRESS, now())
    merge_guest(ann, member := account("Maple"))
    assert names(tournament) == members_seen_by(member)[1:] == ["Desk 4"]


def test_nobody_else_can_take_a_given_name(ann, bob, cat):
    tournament = waiting(bob)
    room = room_of(tournament.host, ann)
    hosts.rename_member(room.host_id, room.code, ann.pk, "Desk")
    for attempt in (
        lambda: lock_and_rename(bob.pk, "DESK"),
        lambda: entering.rename(bob.pk, tournament.pk, "D\u0435sk", now()),
        lambda: host_renames(tournament, bob, "Desk"),
    ):
        with refused("name-taken"):
            attempt()
    entering.join(cat.pk, tournament.pk, now(), "Desk")
    rooms.join_room(guest("Desk").pk, room.code, ADDRESS, now())
    assert (own_name(bob), names(tournament)) == ("Bob", ["Bob", "Desk (2)"])
    assert members_seen_by(ann) == ["Host", "Desk", "Desk (3)"]


@pytest.mark.parametrize("has_host", [True, False])
def test_an_own_rename_reaches_a_tournament_that_is_on(ann, bob, has_host):
    tournament = running(ann, bob, public=True)
    if not has_host:
        Tournament.objects.update(host=None)
    (game,) = pair(tournament)
    lock_and_rename(ann.pk, "Anna")
    assert seats(game) == sorted(names(tournament)) == ["Anna", "Bob"]
    with refused("name-taken"):
        lock_and_rename(bob.pk, "Anna")


def test_results_keep_their_names_and_only_the_host_corrects_them(ann, bob):
    tournament, game = won_and_ended(ann, bob)
    lock_and_rename(ann.pk, "Champion")
    hosts.rename_member(tournament.host_id, room_of(tournament.host, bob).code, bob.pk, "Rob")
    with refused("closed"):
        entering.rename(ann.pk, tournament.pk, "Champion", now())
    with refused("not-allowed"):
        hosting.rename_entrant(ann.pk, tournament.pk, entry_of(ann).pk, "Champion", now())
    assert names(tournament) == seats(game) == ["Ann", "Bob"]
    with refused("name-taken"):
        host_renames(tournament, ann, "BOB")
    host_renames(tournament, ann, "Anna")
    assert names(tournament) == seats(game) == ["Anna", "Bob"]
    assert names(waiting(ann, host=tournament.host)) == ["Anna"]


def test_a_name_in_old_results_is_free_for_someone_new(ann, bob):
    tournament, _game = won_and_ended(ann, bob)
    assert names(waiting(guest("Ann"), host=tournament.host)) == ["Ann"]


def test_deleting_ones_data_takes_the_name_out_of_results(ann, bob):
    tournament, game = won_and_ended(ann, bob)
    host_renames(tournament, ann, "Anna")
    erase_player(ann, now())
    assert (names(tournament), seats(game)) == ([None, "Bob"], ["Anonymous", "Bob"])
    assert "Ann" not in str(
        [*Entry.objects.values(), *Alias.objects.values(), *Game.objects.values()]
    )


def test_a_ban_hides_the_name_in_results_while_it_lasts(ann, bob):
    tournament, _game = won_and_ended(ann, bob)
    ban(ann)
    assert names(tournament) == [None, "Bob"]
    lift_ban(ann)
    assert names(tournament) == ["Ann", "Bob"]


@pytest.mark.parametrize("saved", ["Ann", "Polite"])
def test_a_moderator_is_told_the_name_that_was_seen_and_can_replace_it(
    admin_client, ann, bob, saved
):
    tournament, game = won_and_ended(ann, bob)
    room_of(tournament.host, ann, bob)
    host_renames(tournament, ann, "Nasty")
    casual = online_game(ann, bob)
    assert safety.report(bob.pk, ann.pk, Report.Reason.NAME, "", now()).reported_name == "Nasty"
    admin_client.post(f"/admin/games/player/{ann.pk}/change/", {"name": saved})
    for shown in names(tournament), seats(game), seats(casual), members_seen_by(bob)[1:]:
        assert set(shown) == {saved, "Bob"}


def test_a_room_keeps_its_names_under_a_new_host(ann, bob, cat):
    room = room_of(ann, bob, cat, sam := guest("Sam"))
    waiting(guest("Sam"), host=bob)
    hosts.rename_member(ann.pk, room.code, cat.pk, "Kit")
    hosts.hand_over(ann.pk, room.code, bob.pk)
    assert members_seen_by(sam) == ["Ann", "Bob", "Kit", "Sam (2)"]
    assert state_of(cat).given_names == ["Kit"]


def test_the_host_of_a_public_one_cannot_name_a_hidden_player(ann):
    tournament = waiting(ann, public=True)
    running(ann)
    with refused("not-found"):
        host_renames(tournament, ann, "")


def test_an_alias_is_forgotten_long_after_its_last_use(ann, bob, cat):
    room = room_of(ann, bob, cat)
    for player, name in (bob, "Rob"), (cat, "Kit"):
        hosts.rename_member(ann.pk, room.code, player.pk, name)
    rooms.leave_room(cat.pk, room.code)
    for days, left in (89, {"Rob", "Kit"}), (91, {"Rob"}):
        delete_unused_aliases(now() + timedelta(days=days))
        assert set(Alias.objects.values_list("name", flat=True)) == left
