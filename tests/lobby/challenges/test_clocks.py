"""Listed clocks and custom ones."""

from itertools import pairwise

import pytest

from games.models import Offer
from games.play.actions import finish, offers
from games.play.clock import TimeControl
from lobby.challenges.actions import challenges
from lobby.models.clocks import TIMED_CLOCKS
from lobby.models.terms import Terms
from tests.factories import client_of, refused
from tests.games.play.tables import with_both_there
from tests.lobby.factories import now, state_of


@pytest.mark.parametrize(
    ("clock", "words"),
    [
        ("1+0", "1 minute each for the whole game"),
        ("2+1", "2 minutes each, plus 1 second a move"),
        ("60+60", "60 minutes each, plus 60 seconds a move"),
    ],
)
def test_a_clock_is_offered_in_words(ann, bob, clock, words):
    challenges.challenge_player(ann.pk, bob.pk, Terms(clock=clock), now())
    assert [str(one.terms) for one in state_of(bob).challenges] == [words]
    invitation = challenges.invite(ann.pk, Terms(clock=clock), now())
    assert words in client_of(bob).get(invitation.get_absolute_url()).text


def test_a_custom_clock_is_played_and_kept_for_the_rematch(ann, bob):
    challenge = challenges.challenge_player(ann.pk, bob.pk, Terms(clock="60+45"), now())
    game = with_both_there(challenges.accept(bob.pk, challenge.pk, now()))
    finish.resign(game.id, now(), ann.pk)
    for player in ann, bob:
        rematch = offers.make_offer(game.id, now(), player.pk, Offer.REMATCH).rematch
    assert [(one.time_control, one.o_ms) for one in (game, rematch)] == [("60+45", 3_600_000)] * 2


@pytest.mark.parametrize(
    "clock", ["0+5", "61+0", "5+61", "5", "5+", "1.5+0", "-1+0", "05+3", "5+3\n", "2d", "5+3d"]
)
def test_any_other_clock_is_refused_with_the_limits(clock):
    with refused("bad-message", "1 to 60 minutes and 0 to 60 seconds"):
        Terms(clock=clock)


def test_each_listed_clock_is_slower_than_the_last_however_long_the_game():
    for one, later in pairwise(map(TimeControl.parse, TIMED_CLOCKS)):
        assert one.minutes < later.minutes
        assert one.increment_seconds <= later.increment_seconds
