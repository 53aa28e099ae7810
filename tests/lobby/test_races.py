"""Requests that arrive together, each on its own thread and database connection."""

from functools import partial

import pytest

from games.base.refusals import RefusalError
from games.models import Game
from lobby.challenges.actions import challenges, quick_match
from lobby.chat import actions as chat
from lobby.models import Challenge, Membership
from lobby.models.terms import Terms
from lobby.rooms.actions import rooms
from tests.factories import race
from tests.lobby.factories import ADDRESS, now, online, outcome_of, room_of

pytestmark = pytest.mark.parametrize("attempt", range(3))


def challenge(challenger, opponent):
    return challenges.challenge_player(challenger.pk, opponent.pk, Terms(), now())


def accepting(player, made):
    return partial(challenges.accept, player.pk, made.pk, now())


def only_refusal(results):
    (refusal,) = [result for result in results if isinstance(result, RefusalError)]
    return str(refusal)


def test_one_challenge_accepted_from_two_tabs(ann, bob, attempt):
    made = challenge(ann, bob)
    results = race(accepting(bob, made), accepting(bob, made))
    assert only_refusal(results) == "That challenge has already been accepted."
    assert Game.objects.count() == 1


def test_two_challenges_accepted_at_once(ann, bob, cat, attempt):
    results = race(accepting(bob, challenge(ann, bob)), accepting(cat, challenge(ann, cat)))
    assert only_refusal(results) in {
        "Ann is already in a game.",
        "That challenge closed when another game began.",
    }
    assert Game.objects.count() == 1


def test_two_players_challenge_each_other_and_both_accept(ann, bob, attempt):
    to_bob, to_ann = race(partial(challenge, ann, bob), partial(challenge, bob, ann))
    results = race(accepting(bob, to_bob), accepting(ann, to_ann))
    assert only_refusal(results) in {
        "You are already in a game. Finish it first.",
        "That challenge closed when another game began.",
    }
    assert Game.objects.count() == 1


def test_accept_against_cancel(ann, bob, attempt):
    made = challenge(ann, bob)
    results = race(accepting(bob, made), partial(challenges.cancel, ann.pk, made.pk, now()))
    assert (outcome_of(made), Game.objects.count(), only_refusal(results)) in {
        ("accepted", 1, "That challenge has already been accepted."),
        ("cancelled", 0, "That challenge was cancelled."),
    }


def test_two_people_take_one_invitation(ann, bob, cat, attempt):
    made = challenges.invite(ann.pk, Terms(), now())
    results = race(accepting(bob, made), accepting(cat, made))
    assert only_refusal(results) == "That invitation has already been accepted."
    assert Game.objects.count() == 1


def test_a_crowd_seeking_at_once_is_seated_once_each(transactional_db, attempt):
    crowd = [online(f"Player {number}") for number in range(6)]
    race(*(partial(quick_match.seek, player.pk, Terms(), now()) for player in crowd))
    race(*[partial(quick_match.pair_waiting, now())] * 2)
    seated = [seat for game in Game.objects.all() for seat in (game.x_id, game.o_id)]
    assert sorted(seated) == [player.pk for player in crowd]
    assert not Challenge.objects.open(now()).exists()


def test_two_people_want_a_rooms_last_place(ann, bob, cat, settings, attempt):
    settings.LIMITS = {**settings.LIMITS, "ROOM_MEMBERS": 2}
    code = room_of(ann).code
    results = race(*(partial(rooms.join_room, p.pk, code, ADDRESS, now()) for p in (bob, cat)))
    assert "full" in only_refusal(results)
    assert Membership.objects.count() == 2


def test_lines_said_at_once_form_one_chain(ann, bob, cat, attempt):
    code = room_of(ann, bob, cat).code
    results = race(*(partial(chat.say, p.pk, code, "hello", now()) for p in (ann, bob, cat)))
    lines = sorted(results, key=lambda line: line["id"])
    assert [line["previous"] for line in lines] == [0, lines[0]["id"], lines[1]["id"]]
