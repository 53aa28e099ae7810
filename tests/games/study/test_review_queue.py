"""The order of the queue of reviews, and what a waiting page is told."""

import threading
from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from games.ai.review import review_move
from games.models import Game, Process, Review
from games.play.search_pool import SearchPool
from games.sockets.actions.heartbeats import OUTAGE_AFTER
from games.study.reviews import actions as reviews
from games.study.reviews import jobs, worker
from games.study.reviews.queries import awaited_reviews, background_reviews, places
from games.study.reviews.signals import review_finished
from tests.factories import client_of, guest, online_game, race
from tests.games.ai.reviewed_games import BEFORE_G9
from tests.games.study.jobs import work_through_reviews
from tests.games.study.test_reviews import imported
from tests.sockets import PATIENCE, db

SECOND, MOMENT = timedelta(seconds=1), timedelta(milliseconds=1)


def queued(*askers, now=None, texts=None):
    """A game for each, asked for in this order."""
    games = [imported(text) for text in texts] if texts else [imported() for _ in askers]
    now = now or timezone.now()
    for number, (game, asker) in enumerate(zip(games, askers, strict=True)):
        reviews.request_review(game, asker, now + number * MOMENT)
    return games


def ahead_of(games, now):
    return [(place := places(now).get(game.pk)) and place.ahead for game in games]


def claim(now):
    """As a process of its own."""
    process = Process.objects.create(id=uuid4(), heartbeat_at=now).id
    return reviews.claim_next(awaited_reviews(now), process, [], now)


def test_a_place_counts_the_reviews_that_any_process_has_under_way(db):
    now = timezone.now()
    games = queued(*"ABCD", now=now)
    assert ahead_of(games, now) == [0, 1, 2, 3]
    assert [claim(now).game, claim(now).game] == games[:2]
    assert ahead_of(games, now) == [0, 0, 2, 3]


def test_one_visitors_many_reviews_do_not_hold_up_those_who_come_after(db):
    now = timezone.now()
    assert ahead_of(queued(*"AAABC", now=now), now) == [0, 3, 4, 1, 2]


def test_a_review_whose_page_has_gone_gives_way_and_has_its_turn_back_if_it_returns(db):
    now = timezone.now()
    gone, stays = games = queued(*"AB", now=now)
    soon, later = now + reviews.AWAITED_FOR - SECOND, now + reviews.AWAITED_FOR + SECOND
    reviews.keep_awaited({stays.pk: places(soon)[stays.pk]}, soon)
    assert ahead_of(games, later) == [None, 0]
    assert background_reviews(later).get().game == gone
    reviews.request_review(gone, "A", later)
    assert ahead_of(games, later) == [0, 1]


def test_to_wait_takes_no_check_no_reading_of_moves_and_no_write(db, django_assert_num_queries):
    games, client = queued(*"AB"), client_of(guest())
    path = reverse("review-progress", args=[games[1].pk])
    client.post(path)
    with django_assert_num_queries(4):  # the session, the player, the game and the queue
        assert client.post(path).json() == {"ahead": 1, "done": 0}


def test_one_of_many_processes_gets_the_claim(transactional_db):
    now = timezone.now()
    queued("A", now=now)
    assert len(list(filter(None, race(*[lambda: claim(now)] * 4)))) == 1


def test_a_claim_ends_with_its_heartbeat_and_its_run_then_writes_nothing(db):
    now = timezone.now()
    queued("A", now=now)
    frozen = claim(now)
    assert not claim(now + OUTAGE_AFTER - MOMENT)
    successor = claim(now + OUTAGE_AFTER)
    assert not reviews.store_progress(frozen, [], now)
    assert reviews.store_progress(successor, [], now)


@pytest.fixture
def finished():
    """The games whose reviews have finished, in that order."""
    games = []

    def note(game, **kwargs):
        games.append(game)

    review_finished.connect(note)
    yield games
    review_finished.disconnect(note)


async def test_a_slow_move_leaves_no_thread_idle_and_its_review_still_finishes_first(
    connect, finished, monkeypatch
):
    games, third_has_begun = await db(queued, *"ABC", texts=["a1", "b1", "c1"]), threading.Event()

    def slow_at_first(position, move, pause):
        if str(move) == "a1":
            assert third_has_begun.wait(PATIENCE)
        elif str(move) == "c1":
            third_has_begun.set()
        return review_move(position, move, pause)

    monkeypatch.setattr(worker, "pool", SearchPool(threads=2, capacity=10))
    monkeypatch.setattr(worker, "review_move", slow_at_first)
    await work_through_reviews()
    assert finished == games


async def test_a_game_that_cannot_be_replayed_holds_up_no_other(connect, finished):
    broken, sound = await db(queued, *"AB")
    await Game.objects.filter(pk=broken.pk).aupdate(moves="e5 e5")
    await work_through_reviews()
    assert (finished, await db(places, timezone.now())) == ([sound], {})


@pytest.mark.parametrize(("clock", "spares_a_core"), [("10+5", True), ("7d", False)])
async def test_only_a_live_game_keeps_reviews_off_a_core(
    connect, monkeypatch, clock, spares_a_core
):
    monkeypatch.setattr(worker.pool, "spares_a_core", not spares_a_core)
    await db(online_game, time_control=clock)
    await db(queued, "A")
    await work_through_reviews()
    assert worker.pool.spares_a_core == spares_a_core


@pytest.mark.parametrize(
    ("store_seconds", "served", "stages"),
    [(0, 0, [14]), (PATIENCE, 1, [14]), (PATIENCE, 0, [])],
    ids=["slow", "with key moments", "neither"],
)
async def test_a_page_is_told_its_place_then_any_stage_worth_storing_then_the_end(
    connect, monkeypatch, store_seconds, served, stages
):
    monkeypatch.setattr(worker, "STORE_SECONDS", store_seconds)
    monkeypatch.setattr(worker, "count_readers_served", lambda *_: served)
    long_game = " ".join(BEFORE_G9.split()[:15])
    first, own = await db(queued, *"AB", texts=["e5", long_game])
    with monkeypatch.context() as held_back:
        held_back.setattr(worker.awaited, "start", lambda: None)
        page = await connect(f"/ws/review/{own.pk}/")
        assert await page.receive() == {"type": "waiting", "ahead": 1, "done": 0}
    await db(first.delete)
    for _ in range(2):  # the second has no news
        await jobs.tell_places()
    await work_through_reviews()
    for done in 0, *stages:
        assert await page.receive() == {"type": "waiting", "ahead": 0, "done": done}
    assert await page.receive() == {"type": "not-waiting"}


async def test_an_open_socket_keeps_its_review_awaited_and_makes_up_for_a_lost_event(
    connect, monkeypatch
):
    monkeypatch.setattr(worker.awaited, "start", lambda: None)
    (game,) = await db(queued, "A")
    page = await connect(f"/ws/review/{game.pk}/")
    await page.next("waiting")
    await Review.objects.aupdate(awaited_until=(lapse := timezone.now() + reviews.AWAITED_FOR / 2))
    await jobs.tell_places()
    assert (await Review.objects.aget()).awaited_until > lapse
    await Review.objects.aupdate(requested_at=None)
    await jobs.tell_places()
    await page.next("not-waiting")


async def test_a_socket_queues_nothing(connect):
    game = await db(imported)
    for game_id in game.pk, "nosuchgame":
        assert await (await connect(f"/ws/review/{game_id}/")).receive() == {"type": "not-waiting"}
    assert not await Review.objects.aexists()
