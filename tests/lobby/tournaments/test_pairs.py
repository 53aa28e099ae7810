import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from lobby.tournaments.pairs import LEFT_OVER, Candidate, choose_pairs

START = datetime(2027, 1, 1, tzinfo=UTC)


def player(number, points=0, sides=0, last=None, priority=0):
    return Candidate(
        number, number, points, sides, last, priority, START + timedelta(seconds=number)
    )


def matched(*players, apart=(), repeats=False):
    pairs = choose_pairs(players, lambda a, b: {a.id, b.id} not in apart, lambda a, b: repeats)
    return {frozenset((x.id, o.id)) for x, o in pairs}


def pairs_of(*pairs):
    return set(map(frozenset, pairs))


def test_close_scores_meet():
    players = [player(number, points) for number, points in enumerate([8, 0, 4, 7, 1, 4])]
    assert matched(*players) == pairs_of((0, 3), (2, 5), (1, 4))


def test_a_pair_is_broken_up_to_avoid_a_repeat_or_a_block():
    top = player(1, 9), player(2, 9)
    for players, apart in [
        ((player(3, last=4), player(4, last=3)), ()),
        ((player(3), player(4)), [{3, 4}]),
    ]:
        found = matched(*top, *players, apart=apart, repeats=True)
        assert len(found) == 2
        assert {3, 4} not in found


def test_a_repeat_is_a_last_resort_and_a_block_never_gives_way():
    two = player(1, last=2), player(2, last=1)
    assert matched(*two) == set()
    assert matched(*two, repeats=True) == pairs_of((1, 2))
    assert matched(*two, repeats=True, apart=[{1, 2}]) == set()


def test_one_who_was_left_over_takes_the_place_of_one_who_was_not():
    players = player(1, 5), player(2, 5), player(3, priority=LEFT_OVER), player(4)
    assert {3, 2} in matched(*players, apart=[{3, 1}, {3, 4}, {1, 4}])


def test_x_goes_to_whoever_has_had_it_less():
    ((x, o),) = choose_pairs(
        [player(1, sides=1), player(2, 9, sides=-1)], lambda *_: True, lambda *_: True
    )
    assert (x.id, o.id) == (2, 1)
    assert matched(player(1, sides=2), player(2, sides=2)) == set()


@pytest.mark.parametrize("count", [3, 4, 5, 8, 13, 24])
def test_round_after_round_sides_stay_even_and_nobody_sits_out_twice_running(count):
    rng, players, sat_out = random.Random(count), {n: player(n) for n in range(count)}, set()
    for _ in range(60):
        pairs = choose_pairs(list(players.values()), lambda *_: True, lambda *_: True)
        paired = [one.id for pair in pairs for one in pair]
        assert len(paired) == len(set(paired)) >= count - 2
        resting = players.keys() - paired
        assert not resting & sat_out
        sat_out = resting
        for number in resting:
            players[number] = replace(players[number], priority=LEFT_OVER)
        for x, o in pairs:
            assert x.last_opponent != o.id or o.last_opponent != x.id or count == 3
            won = rng.choice([0, 1, 2, 2])
            for one, other, side, points in (x, o, 1, won), (o, x, -1, 2 - won):
                priority = max(0, one.priority - 1)
                players[one.id] = player(
                    one.id, one.points + points, one.sides + side, other.id, priority
                )
        assert all(abs(one.sides) <= 2 for one in players.values())
