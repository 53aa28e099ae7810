import threading
from datetime import timedelta
from uuid import uuid4

import msgspec
import pytest
from channels.db import database_sync_to_async as from_database
from django.db import OperationalError, connections
from django.urls import reverse
from django.utils import timezone

from games.ai.review import REVIEWER_VERSION, review_move
from games.base import tasks
from games.engine import Move, Position, format_fen
from games.engine.records import read_records
from games.models import Player, Process, Review
from games.play.search_pool import Priority, SearchPool
from games.sockets.actions.heartbeats import OUTAGE_AFTER
from games.study.records.actions import import_games
from games.study.reviews import actions as reviews
from games.study.reviews import worker
from tests.factories import client_of, guest, refused, same_device_game
from tests.games.ai.reviewed_games import BEFORE_B1
from tests.games.study.jobs import NEXT, work_through_reviews
from tests.vectors import ENDGAMES, position_of

MOVES = "e5 e1 a9 i5"


def imported(text=MOVES):
    return import_games(guest(), timezone.now(), read_records(text))[0]


@pytest.fixture
async def ask(async_client, transactional_db):
    """Ask for a review as its page does, and let the background job do its work."""

    async def ask(game):
        answer = await async_client.post(reverse("review-progress", args=[game.id]))
        await work_through_reviews()
        return answer.json()

    yield ask
    await from_database(connections.close_all)()


async def test_a_review_is_computed_once_and_creates_no_player(ask, monkeypatch):
    game = await from_database(imported)()
    assert await ask(game) == NEXT
    monkeypatch.delattr(worker, "review_move")
    for answer in await ask(game), await ask(game):
        assert [move["played"]["move"] for move in answer["review"]["moves"]] == MOVES.split()
    assert await Player.objects.acount() == 1


async def test_a_game_from_a_set_position_is_reviewed_from_there(ask):
    game = await from_database(imported)(f"{format_fen(Position().play('e5'))}\ne1 a9")
    await ask(game)
    assert [move["side"] for move in (await ask(game))["review"]["moves"]] == ["o", "x"]


def left_half_done(reviewer_version, silent_for):
    """What another process has stored, with a line that no search would give."""
    (*before, last), now = map(Move.parse, MOVES.split()), timezone.now()
    done = msgspec.to_builtins([review_move(Position().play(*before), last)])
    done[0]["line"] = ["stored"]
    game = imported()
    reviews.request_review(game, "visitor", now)
    process = Process.objects.create(id=uuid4(), heartbeat_at=now - silent_for)
    Review.objects.update(
        reviewer_version=reviewer_version, moves=done, done=1, claim=uuid4(), process=process.id
    )
    return game


@pytest.mark.parametrize(("version", "kept"), [(REVIEWER_VERSION, True), ("older", False)])
async def test_stored_moves_outlive_a_restart_but_not_a_new_reviewer(ask, version, kept):
    game = await from_database(left_half_done)(version, OUTAGE_AFTER)
    assert await ask(game) == {"ahead": 0, "done": int(kept)}
    moves = (await ask(game))["review"]["moves"]
    assert [move["played"]["move"] for move in moves] == MOVES.split()
    assert (moves[-1]["line"] == ["stored"]) == kept


def stored_by_version_1():
    """It has sentences in place of facts, and passes b4 as good without having searched it."""
    game = imported(f"{format_fen(Position().play(*BEFORE_B1.split()))} b1")
    b4 = {"move": "b4", "score": 50.0, "proof": None, "grade": None, "explanation": None}
    explanation = {"facts": ["sends", "allows-forced-win"], "text": "b1 sends O elsewhere."}
    b1 = {"move": "b1", "score": 0.0, "proof": "loss", "grade": "blunder"}
    b1["explanation"] = explanation
    moves = [{"side": "x", "played": b1, "options": [b4, b1], "line": ["b4"]}]
    Review.objects.create(game=game, reviewer_version="released", moves=moves)
    return game


async def test_the_advice_of_an_earlier_release_is_replaced_and_never_sent(ask):
    game = await from_database(stored_by_version_1)()
    assert await ask(game) == NEXT
    (move,) = (await ask(game))["review"]["moves"]
    options = {option["move"]: option for option in move["options"]}
    assert (options["b4"]["grade"], options["b4"]["proof"]) == ("blunder", "loss")
    assert {option["searched"] for option in move["options"] if not option["grade"]} == {True}


async def test_only_the_player_is_led_on_to_the_games_practice(ask):
    game = await from_database(imported)(
        f'[CaveSide "both"]\n[FEN "{format_fen(position_of(ENDGAMES[0]))}"]\n\ne3'
    )
    await ask(game)
    page, progress = (reverse(name, args=[game.id]) for name in ("review", "review-progress"))

    def seen_by(player):
        client = client_of(player)
        is_linked = f"/practice/?game={game.id}" in client.get(page).text
        return is_linked, client.post(progress).json()["exercises"]

    assert await from_database(lambda: [seen_by(game.x), seen_by(guest("Other Owl"))])() == [
        (True, 1),
        (False, 0),
    ]
    assert (await ask(game))["exercises"] == 0


async def test_a_review_that_another_process_holds_is_left_to_it(ask):
    game = await from_database(left_half_done)(REVIEWER_VERSION, timedelta(hours=-1))
    assert [await ask(game), await ask(game)] == [{"ahead": 0, "done": 1}] * 2


async def test_an_unfinished_game_has_no_review(ask, async_client):
    game = await from_database(same_device_game)(played=MOVES)
    assert (await ask(game))["refused"] == "not-over"
    assert "not over" in (await async_client.get(reverse("review", args=[game.id]))).text


async def test_asking_only_queues_it_and_the_job_finishes_it_with_no_page_left(ask, async_client):
    game = await from_database(imported)()
    await async_client.post(reverse("review-progress", args=[game.id]))
    assert (tasks.running, (await Review.objects.aget()).moves) == (set(), [])
    await work_through_reviews()
    review = await Review.objects.aget()
    assert (len(review.moves), review.requested_at) == (4, None)


async def test_a_review_stores_facts_and_is_sent_as_sentences(ask):
    game = await from_database(imported)(f"{format_fen(position_of(ENDGAMES[0]))} e3")
    await ask(game)
    sent = (await ask(game))["review"]["moves"][0]["played"]["explanation"]
    stored = (await Review.objects.aget()).moves[0]["played"]["explanation"]
    assert sent.pop("text").startswith("O ")
    assert stored == sent
    assert not any(" " in str(value) for value in stored["arguments"].values())


async def test_a_review_that_fails_leaves_the_queue_until_it_is_asked_for_again(
    ask, monkeypatch, caplog
):
    game = await from_database(imported)()
    with monkeypatch.context() as broken:
        broken.setattr(worker, "review_move", lambda *_: 1 / 0)
        await ask(game)
    assert "failed" in caplog.text
    assert (await Review.objects.aget()).requested_at is None
    await ask(game)
    assert "review" in await ask(game)


@pytest.mark.parametrize(
    ("limit", "code"), [("QUEUED_REVIEWS", "busy"), ("REVIEWS_A_MINUTE", "limit")]
)
def test_new_reviews_are_limited_but_waiting_for_one_is_not(db, settings, limit, code):
    settings.LIMITS = {limit: 1}
    client = client_of(guest())
    first, second = (reverse("review-progress", args=[imported().id]) for _ in range(2))
    assert [client.post(first).status_code for _ in range(3)] == [200] * 3
    refusal = client.post(second)
    assert (refusal.status_code, refusal.json()["refused"], Review.objects.count()) == (
        429,
        code,
        1,
    )


def test_a_page_that_tries_a_full_queue_again_and_again_gets_in_once_there_is_room(db, settings):
    settings.LIMITS = {"QUEUED_REVIEWS": 1, "REVIEWS_A_MINUTE": 1}
    client, ahead = client_of(guest()), imported()
    reviews.request_review(ahead, "another visitor", timezone.now())
    path = reverse("review-progress", args=[imported().id])
    assert [client.post(path).json()["refused"] for _ in range(3)] == ["busy"] * 3
    ahead.delete()
    assert client.post(path).json() == NEXT


async def test_a_database_error_keeps_a_review_in_the_queue(ask, monkeypatch):
    def fail(*_):
        monkeypatch.undo()
        raise OperationalError("database is locked")

    game = await from_database(imported)()
    monkeypatch.setattr(worker, "store_progress", fail)
    await ask(game)
    await work_through_reviews()
    assert "review" in await ask(game)


def test_a_full_queue_of_reviews_delays_a_reply_by_one_search_and_leaves_room_for_advice():
    pool, order = SearchPool(threads=1, capacity=20), []
    started, release = threading.Event(), threading.Event()
    pool.submit(lambda: (started.set(), release.wait()), "first", Priority.REVIEW)
    started.wait()
    try:
        queued = [
            pool.submit(lambda: order.append("review"), n, Priority.REVIEW) for n in range(20)
        ]
        with refused("busy"):
            pool.submit(list, "one more", Priority.REVIEW)
        pool.submit(lambda: order.append("advice"), "analyst", Priority.ADVICE)
        pool.submit(lambda: order.append("reply"), "player", Priority.REPLY)
    finally:
        release.set()
    queued[-1].result()
    assert order == ["reply", "advice", *["review"] * 20]
