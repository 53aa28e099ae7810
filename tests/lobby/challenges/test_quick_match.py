import pytest

from games.engine import Variant
from games.models import Block, Game
from lobby.challenges.actions import challenges, quick_match
from lobby.models.terms import Terms
from lobby.safety import actions as safety
from tests.factories import online_game, refused
from tests.lobby.factories import go_online, now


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


@pytest.mark.parametrize("other", [{"side": "x"}, {"clock": ""}, {"variant": Variant.MOST_BOARDS}])
def test_players_who_want_different_games_keep_waiting(ann, bob, other):
    seek(ann, side="x")
    seek(bob, **other)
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
