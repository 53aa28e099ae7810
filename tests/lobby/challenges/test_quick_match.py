from datetime import timedelta

import pytest

from games.engine import Variant
from games.models import Block, Game
from lobby.challenges.actions import challenges, quick_match
from lobby.models.terms import Terms
from lobby.safety import actions as safety
from tests.factories import online_game, refused
from tests.lobby.factories import go_online, now, outcome_of, state_of


def seek(player, **terms):
    return quick_match.seek(player.pk, Terms(**terms), now())


@pytest.mark.parametrize(
    ("first", "second", "seat"),
    [
        ("x", "o", "x"),
        ("o", "x", "o"),
        ("o", "random", "o"),
        ("random", "o", "x"),
        ("random", "x", "o"),
    ],
)
def test_each_gets_the_side_asked_for(ann, bob, first, second, seat):
    seek(ann, side=first, clock="10+5")
    seek(bob, side=second, clock="10+5")
    game = Game.objects.get()
    assert (game.seats_of(ann.pk), game.time_control) == ([seat], "10+5")


@pytest.mark.parametrize("other", [{"side": "x"}, {"variant": Variant.MOST_BOARDS}])
def test_players_who_want_different_games_keep_waiting(ann, bob, other):
    seek(ann, side="x")
    seek(bob, **other)
    quick_match.pair_waiting(now(60))
    assert not Game.objects.exists()


def test_the_longest_wait_is_paired_first(ann, bob, cat):
    seek(bob, side="x")
    seek(ann, side="x")
    seek(cat)
    assert Game.objects.get().player_ids == {bob.pk, cat.pk}


def test_a_player_is_paired_only_while_connected(ann, bob):
    seek(ann)
    ann.connections.all().delete()
    seek(bob)
    assert not Game.objects.exists()
    go_online(ann)
    quick_match.pair_waiting(now())
    assert Game.objects.get().player_ids == {ann.pk, bob.pk}


def test_a_blocked_pair_is_passed_over(ann, bob, cat):
    safety.set_block(bob.pk, ann.pk, Block.Kind.BLOCK, now())
    seek(ann)
    seek(bob)
    assert not Game.objects.exists()
    seek(cat)
    assert Game.objects.get().player_ids == {ann.pk, cat.pk}


def test_a_player_never_meets_their_own_earlier_search(ann, bob):
    seek(ann, side="x")
    seek(ann, side="o")
    seek(bob, side="o")
    assert not Game.objects.exists()


def test_a_search_cannot_be_taken_by_its_id(ann, bob):
    with refused("not-found"):
        challenges.accept(bob.pk, seek(ann).pk, now())


def test_a_player_in_a_game_cannot_search(ann):
    online_game(ann)
    with refused("already-playing"):
        seek(ann)


@pytest.mark.parametrize(
    ("first", "second", "played"),
    [("1+0", "5+3", "5+3"), ("10+5", "2+1", "10+5"), ("3+2", "", ""), ("", "1+0", "")],
)
def test_two_with_different_clocks_soon_meet_at_the_slower(ann, bob, first, second, played):
    at = now()
    for player, clock in (ann, first), (bob, second):
        quick_match.seek(player.pk, Terms(clock=clock), at)
    quick_match.pair_waiting(at + timedelta(seconds=4.9))
    assert not Game.objects.exists()
    quick_match.pair_waiting(at + timedelta(seconds=5))
    assert Game.objects.get().time_control == played


def test_only_the_one_who_gives_up_a_clock_has_to_have_waited(ann, bob):
    quick_match.seek(ann.pk, Terms(clock="1+0"), now(-60))
    seek(bob)
    assert Game.objects.get().time_control == "5+3"


def test_the_same_clock_comes_before_a_longer_wait(ann, bob, cat):
    quick_match.seek(ann.pk, Terms(clock="1+0", side="x"), now(-60))
    seek(bob, clock="3+2", side="x")
    seek(cat, clock="3+2")
    assert Game.objects.get().player_ids == {bob.pk, cat.pk}


def test_no_search_leads_to_days_per_move_or_to_a_rated_game_with_no_clock():
    assert Terms().agreed_with(Terms(clock="1d")) is None
    assert Terms(rated=True).agreed_with(Terms(rated=True, clock="")) is None


@pytest.mark.parametrize(("clock", "says_so"), [("2+1", True), ("", False), ("1d", False)])
def test_a_search_says_when_its_clock_may_be_slower(ann, clock, says_so):
    seek(ann, clock=clock)
    (card,) = state_of(ann).challenges
    assert ("a slower clock" in str(card.terms)) == says_so


def test_a_custom_clock_is_refused_and_the_earlier_search_goes_on(ann):
    earlier = seek(ann)
    with refused("bad-options", "no custom clock"):
        seek(ann, clock="7+2")
    assert outcome_of(earlier) == ""
