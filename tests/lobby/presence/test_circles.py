"""A stranger can neither see nor reach those in a hidden room or a private tournament."""

import json

import pytest

from games.models import Block, Game
from lobby.challenges.actions import challenges, quick_match
from lobby.challenges.queries import offers_for, read_offers
from lobby.friends import actions as friends
from lobby.models import Tournament
from lobby.models.terms import Terms
from lobby.page.queries.state import Viewer, read_summaries
from lobby.presence.queries.circles import circles_of
from lobby.presence.queries.roster import WhoIsOnline
from lobby.rooms.actions import hosts, rooms
from lobby.safety import actions as safety
from lobby.templatetags.lobby import others_online
from lobby.tournaments.actions import entering, hosting
from lobby.tournaments.queries.standings import Table
from tests.factories import client_of, online_game, refused
from tests.lobby.factories import now, online, outcome_of, room_of
from tests.lobby.tournaments.factories import running, waiting


def close_a_room(*members):
    room = room_of(*members)
    hosts.set_room(members[0].pk, room.code, now(), closed=True)
    return room


@pytest.fixture(params=[close_a_room, waiting, running])
def gather(request):
    return request.param


def viewpoint_of(player):
    (summary,) = read_summaries([Viewer(player.pk, None)], now()).values()
    return summary.viewpoint


def seen_by(player):
    roster = json.loads(WhoIsOnline.read().encoded_for(player.pk, viewpoint_of(player)))
    names = {one["name"] for one in roster["players"]} - {player.name}
    assert roster["others"] == others_online(player) == len(names)
    return names, len(roster["games"])


def test_each_side_sees_only_its_own(gather, ann, bob, cat):
    online("Dan")
    gather(ann, bob)
    online_game(ann, bob)
    assert (seen_by(ann), seen_by(cat)) == (({"Bob"}, 1), ({"Dan"}, 0))
    assert others_online(None) == 2
    statuses = [client_of(one).get(ann.get_absolute_url()).status_code for one in (bob, cat)]
    assert statuses == [200, 404]


def test_no_way_to_a_game_or_a_friendship_crosses_over(gather, ann, bob, cat):
    earlier = challenges.challenge_player(cat.pk, ann.pk, Terms(), now())
    invitations = {one: challenges.invite(one.pk, Terms(), now()) for one in (ann, cat)}
    offers = {
        one: quick_match.seek(one.pk, Terms("standard", "x", "1d"), now()) for one in (ann, cat)
    }
    gather(ann, bob)
    assert outcome_of(earlier) == "cancelled"
    for one, other in (ann, cat), (cat, ann):
        assert offers_for(one.pk, viewpoint_of(one), read_offers(now())) == []
        with refused("unavailable", "hidden room" if one == ann else "no longer online"):
            challenges.challenge_player(one.pk, other.pk, Terms(), now())
        for attempt in (
            lambda a, b: challenges.accept(a.pk, invitations[b].pk, now()),
            lambda a, b: challenges.accept(a.pk, offers[b].pk, now()),
            lambda a, b: friends.befriend(a.pk, b.pk, now()),
        ):
            with refused("unavailable", "hidden room"):
                attempt(one, other)
        quick_match.seek(one.pk, Terms(), now())
    assert not Game.objects.exists()
    quick_match.seek(bob.pk, Terms(), now())
    assert Game.objects.get().player_ids == {ann.pk, bob.pk}


def test_a_stranger_cannot_learn_a_name_by_muting_an_id(gather, ann, bob, cat):
    online_game(bob, cat, time_control="1d")
    gather(ann, bob)
    with refused("not-found"):
        safety.set_block(cat.pk, ann.pk, Block.Kind.MUTE, now())
    safety.set_block(cat.pk, bob.pk, Block.Kind.MUTE, now())


def test_no_other_circle_opens_a_closed_room(ann, bob, cat):
    older, public = room_of(cat, bob), waiting(bob, cat, host=cat, public=True)
    close_a_room(ann, bob)
    assert Table(public, now()).shown_to(bob.pk, 1).own.is_apart
    hosts.set_room(cat.pk, older.code, now(), closed=True)
    Tournament.objects.update(public=False)
    close_a_room(bob, cat)
    assert (seen_by(bob), seen_by(cat)) == (({"Ann"}, 0), (set(), 0))


def test_a_host_of_two_classes_sees_both_and_a_latecomer_to_the_tournament_is_met(ann, bob, cat):
    close_a_room(ann, bob), close_a_room(ann, cat)
    waiting(bob, online("Dan"), host=ann)
    assert (seen_by(ann), seen_by(bob)) == (({"Bob", "Cat"}, 0), ({"Ann", "Dan"}, 0))


def test_leaving_ends_it(ann, bob, cat):
    rooms.leave_room(bob.pk, close_a_room(ann, bob).code)
    entering.leave(cat.pk, waiting(cat).pk, now())
    assert seen_by(bob) == ({"Cat"}, 0)


def test_a_private_tournament_hides_its_players_only_around_its_time(ann):
    tournament = waiting(ann)
    hours = [bool(circles_of([ann.pk], now(3600 * hour))[ann.pk]) for hour in (2, 4)]
    assert hours == [True, False]
    hosting.start(tournament.host_id, tournament.pk, now(86_400))
    minutes = [bool(circles_of([ann.pk], now(86_400 + 60 * n))[ann.pk]) for n in (1, 44, 46)]
    assert minutes == [True, True, False]


def test_a_tournament_is_no_way_into_a_closed_room(ann, bob, cat):
    close_a_room(ann, bob)
    for tournament in waiting(host=cat), waiting(host=ann, public=True):
        with refused("not-allowed", "hidden room"):
            entering.join(bob.pk, tournament.pk, now())
    waiting(bob, host=ann)
    assert Tournament.objects.filter(entries__player=bob).count() == 1
