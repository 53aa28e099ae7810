import os
import sys
import threading

import pytest

from games.play.search_pool import NICENESS, Priority, SearchPool
from tests.factories import refused


@pytest.fixture
def held_pool():
    """A pool whose one thread is busy until the test lets it go."""
    pool, started, release = SearchPool(threads=1, capacity=5), threading.Event(), threading.Event()
    pool.submit(lambda: (started.set(), release.wait(30)), "first", Priority.REPLY)
    assert started.wait(30)
    yield pool, release
    release.set()


def test_replies_go_first_and_players_take_turns(held_pool):
    pool, release = held_pool
    order = []
    jobs = [("a1", Priority.ADVICE), ("a2", Priority.ADVICE), ("b1", Priority.ADVICE)]
    futures = [
        pool.submit(lambda name=name: order.append(name), name[0], priority)
        for name, priority in [*jobs, ("c1", Priority.REPLY)]
    ]
    release.set()
    for future in futures:
        future.result(30)
    assert order == ["c1", "a1", "b1", "a2"]


def test_a_full_queue_says_busy_but_still_takes_replies(held_pool):
    pool, release = held_pool
    for player in range(5):
        pool.submit(int, player, Priority.ADVICE)
    with refused("busy"):
        pool.submit(int, "late", Priority.ADVICE)
    reply = pool.submit(lambda: "e5", "late", Priority.REPLY)
    release.set()
    assert reply.result(30) == "e5"


def test_one_player_cannot_fill_the_queue(held_pool):
    pool, _ = held_pool
    for _ in range(3):
        pool.submit(int, "greedy", Priority.ADVICE)
    with refused("busy"):
        pool.submit(int, "greedy", Priority.ADVICE)
    pool.submit(int, "other", Priority.ADVICE)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives a thread its own priority")
def test_a_search_gives_way_to_the_rest_of_the_process():
    own = os.nice(0)
    search = SearchPool(threads=1, capacity=1).submit(lambda: os.nice(0), "a", Priority.REPLY)
    assert (search.result(30), os.nice(0)) == (min(own + NICENESS, 19), own)


def test_a_long_search_gives_way_only_to_what_is_more_urgent():
    pool, order = SearchPool(threads=1, capacity=10), []

    def long_search():
        waiting = [pool.submit(lambda u=u: order.append(u), u, u) for u in reversed(Priority)]
        pool.run_more_urgent(Priority.REVIEW)
        order.append("long")
        return waiting

    for search in pool.submit(long_search, "reviewer", Priority.REVIEW).result():
        search.result()
    later = [Priority.REVIEW, Priority.LADDER, Priority.BACKGROUND]
    assert order == [Priority.REPLY, Priority.ADVICE, "long", *later]


@pytest.mark.parametrize("spares_a_core", [False, True])
def test_beside_live_games_reviews_leave_a_core_free_and_a_reply_may_have_it(spares_a_core):
    pool, release = SearchPool(threads=2, capacity=10, cores=2), threading.Event()
    pool.spares_a_core = spares_a_core
    pool.submit(lambda: release.wait(30), "slow", Priority.REVIEW)
    second = pool.submit(release.is_set, "next", Priority.REVIEW)
    if not spares_a_core:
        second.result(30)
    assert not pool.submit(release.is_set, "player", Priority.REPLY).result(30)
    assert pool.waiting == spares_a_core
    release.set()
    assert second.result(30) == spares_a_core
