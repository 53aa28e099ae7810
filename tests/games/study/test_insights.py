import random
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import msgspec
import pytest
from channels.db import database_sync_to_async as from_database
from django.db import connection, connections
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.ai.phases import PLIES, Phase
from games.ai.review import REVIEWER_VERSION, Fact, Grade, review_game, summarise
from games.engine import Mark, Move, Position
from games.engine.grid import SQUARE_NAMES
from games.models import Game, Mode, Review
from games.play.search_pool import Priority, pool
from games.study.insights.habits import HABITS, habit_behind
from games.study.insights.queries import LATEST_GAMES, latest_played
from games.study.insights.report import Average, report_on
from games.study.reviews import actions as reviews
from games.study.reviews.digest import Fault, SideDigest, digest_of
from games.study.reviews.queries import awaited_reviews, background_reviews
from tests.factories import client_of, computer_game, guest, online_game
from tests.games.study.jobs import NEXT, work_through_reviews
from tests.vectors import GAMES

pytestmark = pytest.mark.django_db

MOVES = next(game for game in GAMES if game["variant"] == "standard")["moves"].split()
START = timezone.now() - timedelta(days=30)


def finished(player, side="x", result="x", plies=20, **fields):
    at = START + timedelta(minutes=Game.objects.count())
    fields = {"mode": Mode.COMPUTER, "level": 2, "computer_side": Mark(side).other, **fields}
    return Game.objects.create(
        variant="standard",
        moves=" ".join(MOVES[:plies]),
        created_at=at,
        turn_started_at=at,
        finished_at=at,
        result=result,
        reason="resignation",
        **{side: player},
        **fields,
    )


def reviewed(player, accuracy=70, faults=(), side="x", version=REVIEWER_VERSION, **fields):
    """The opponent's figures are all different, so that they would show if they were counted."""
    game = finished(player, side, **fields)
    phases = {Phase.OPENING: accuracy, Phase.MIDDLE: 50, Phase.END: None}
    digest = {
        side: SideDigest(accuracy, phases, [Fault(*fault) for fault in faults]),
        Mark(side).other: SideDigest(1, dict.fromkeys(Phase, 1), [Fault(9, Fact.MISSES_BLOCK, 99)]),
    }
    Review.objects.create(game=game, reviewer_version=version, digest=msgspec.to_builtins(digest))
    return game


def report_of(player):
    return report_on(latest_played(player))


def page_of(player):
    return client_of(player).get("/insights/").content.decode()


def test_only_the_players_own_unaided_games_with_an_opponent_count():
    player = guest()
    counted = [finished(player, plies=10), finished(player, "o", mode=Mode.ONLINE, x=guest("B"))]
    finished(player, plies=9)
    finished(player, assisted=True)
    finished(player, result="")
    finished(player, mode=Mode.SAME_DEVICE, o=player)
    finished(player, mode=Mode.ONLINE, o=player)  # a guest who signed in as their opponent
    finished(guest("C"))
    computer_game(player, played=" ".join(MOVES[:12]))
    assert [(one.game, one.side) for one in latest_played(player)] == [
        (counted[1], "o"),
        (counted[0], "x"),
    ]


def test_nothing_is_said_on_four_games_and_each_figure_waits_for_its_own_fifth():
    player = guest()
    for accuracy in 60, 70, 80, 90:
        reviewed(player, accuracy)
    report = report_of(player)
    assert (report.overall, report.by_phase, report.by_side) == (None, {}, {})
    assert "It needs 1 more game to go on." in page_of(player)

    reviewed(player, 100, side="o")
    report = report_of(player)
    assert (report.accuracies, report.overall) == ([60, 70, 80, 90, 100], (80, 5))
    assert report.by_phase == {Phase.OPENING: (80, 5), Phase.MIDDLE: (50, 5)}
    assert report.by_side == {}

    finished(player, result="draw")
    finished(player, result="o")
    reviewed(player, 0, version="an earlier one")
    report = report_of(player)
    assert (report.overall, report.by_side) == ((80, 5), {Mark.X: (5, 1, 1)})


def test_the_three_costliest_habits_each_have_their_worst_example_from_three_games():
    player = guest()
    often = [(Fact.GIVES_BOARD, 12), (Fact.GIVES_FREE_CHOICE, 30), (Fact.ALLOWS_THREAT, 10)]
    often += [(Fact.MISSES_BOARD, 20), (Fact.SENDS, 90)]
    games = [
        reviewed(
            player, faults=[(2 * n, cause, loss + more) for n, (cause, loss) in enumerate(often)]
        )
        for more in range(4)
    ]
    for _ in range(2):
        twice = [(10, Fact.MISSES_WIN_NOW, 100), (12, Fact.MISSES_WIN_NOW, 100)]
        reviewed(player, faults=twice)
    habits = report_of(player).habits
    assert [(costly.habit, costly.games) for costly in habits] == [
        (habit_behind(cause), 4)
        for cause in (Fact.GIVES_FREE_CHOICE, Fact.MISSES_BOARD, Fact.GIVES_BOARD)
    ]
    assert [example.played.game for example in habits[0].examples] == games[:0:-1]
    page = page_of(player)
    assert "It cost you in 4 of 6 games." in page
    assert f'href="/play/{games[3].pk}/review/#3"' in page
    assert f"Your move in the {SQUARE_NAMES[Move.parse(MOVES[2]).board]} board" in page


@pytest.mark.parametrize(
    ("accuracies", "best"), [((60, 70, 65), Phase.MIDDLE), ((60, 70, 66), None), ((90, 50), None)]
)
def test_a_phase_is_the_best_only_if_it_is_clear_of_both_others(accuracies, best):
    by_phase = {phase: Average(one, 5) for phase, one in zip(Phase, accuracies, strict=False)}
    report = replace(report_on([]), by_phase=by_phase, overall=Average(65, 5))
    told = "You play best in the middle" in render_to_string(
        "study/_insights.html", {"report": report}
    )
    assert (report.best_phase, told) == (best, bool(best))


def test_no_cause_is_in_two_habits():
    causes = [cause for habit in HABITS for cause in habit.causes]
    assert len(causes) == len(set(causes))


def test_a_trend_is_told_when_it_is_real_and_seldom_when_it_is_luck():
    player, rng = guest(), random.Random(1)
    for _ in range(20):
        reviewed(player)
    games = latest_played(player)

    def trend(gain, games=games):
        accuracies = [round(rng.gauss(70 - gain * (n >= len(games) / 2), 8)) for n in range(20)]
        return report_on(
            [
                replace(one, digest=replace(one.digest, accuracy=accuracy))
                for one, accuracy in zip(games, accuracies, strict=False)
            ]
        ).trend

    assert sum(bool(trend(0)) for _ in range(400)) <= 20
    assert all((told := trend(30)) and told.later > told.earlier for _ in range(50))
    assert trend(30, games[:15]) is None


def test_a_digest_agrees_with_its_review():
    moves = list(review_game(Position(), [Move.parse(move) for move in MOVES[:30]]))
    digest = digest_of(moves)
    costly = {
        n for n, move in enumerate(moves) if move.played.grade in {Grade.MISTAKE, Grade.BLUNDER}
    }
    assert costly
    for side in Mark:
        assert digest[side].accuracy == summarise(moves).accuracy[side]
        assert digest[side].by_phase[Phase.END] is None
        own = {n for n in costly if moves[n].side is side}
        assert {fault.index for fault in digest[side].faults} == own
    assert [n for plies in PLIES.values() for n in range(81)[plies]] == list(range(81))


def test_examples_are_hidden_while_they_could_help():
    player = guest()
    for _ in range(3):
        reviewed(player, faults=[(12, Fact.GIVES_BOARD, 20)])
    assert "/review/#13" in page_of(player)
    online_game(player, time_control="5+3")
    page = page_of(player)
    assert "You give boards away" in page
    assert "/review/#" not in page


@pytest.mark.parametrize("habit", HABITS, ids=lambda habit: min(habit.causes))
def test_a_habit_links_to_its_chapter_of_the_strategy_guide(client, habit):
    player = guest()
    for _ in range(3):
        reviewed(player, faults=[(12, min(habit.causes), 20)])
    address = f"/learn/strategy/{habit.chapter}/"
    assert f'href="{address}"' in page_of(player)
    assert client.get(address).status_code == 200


def test_the_queries_do_not_grow_with_the_games():
    player, counts = guest(), []
    client = client_of(player)
    for more in 5, LATEST_GAMES:
        for _ in range(more):
            reviewed(player, faults=[(12, Fact.GIVES_BOARD, 20)])
        client.get("/insights/")
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/insights/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert f"over {LATEST_GAMES} games" in page.content.decode()


def test_a_visitor_with_no_games_is_told_what_it_takes_and_stays_nobody(client):
    assert "It needs 5 more games" in client.get("/insights/").content.decode()
    assert client.post("/insights/progress/", {"reviewed": 0}).json() == {"games": 0, "reviewed": 0}
    assert "sessionid" not in client.cookies


def test_players_take_turns_in_the_background_and_asking_twice_changes_nothing():
    players = guest("A"), guest("B")
    games = [[finished(player) for _ in range(2)] for player in players]
    for player in *players, *players:
        client_of(player).post("/insights/progress/")
    queue = [review.game for review in Review.objects.order_by("requested_at")]
    assert queue == [games[0][1], games[1][1], games[0][0], games[1][0]]


def test_a_full_background_is_refused_and_leaves_room_for_a_review(settings):
    settings.LIMITS = {"BACKGROUND_REVIEWS": 1, "QUEUED_REVIEWS": 1}
    first, second = guest("A"), guest("B")
    finished(first)
    game = finished(second)
    client_of(first).post("/insights/progress/")
    assert client_of(second).post("/insights/progress/").json()["refused"] == "busy"
    assert client_of(second).post(f"/play/{game.pk}/review/progress/").json() == NEXT


def test_opening_a_review_takes_it_out_of_the_background():
    game, now = finished(guest()), timezone.now()
    reviews.request_in_background([game], now)
    unhurried = reviews.claim_next(background_reviews(now), uuid4(), [], now)
    client_of(game.x).post(f"/play/{game.pk}/review/progress/")
    assert not reviews.store_progress(unhurried, [], now)
    reviews.leave_queue(unhurried)
    reviews.request_in_background([game], now)
    assert reviews.claim_next(awaited_reviews(now), uuid4(), [], now).game == game


@pytest.mark.django_db(transaction=True)
async def test_games_are_reviewed_one_at_a_time_behind_all_else(monkeypatch):
    def set_up():
        player = guest()
        finished(player, plies=10), finished(player, plies=10)
        return client_of(player)

    client, urgencies, searches, submit = await from_database(set_up)(), set(), [], pool.submit

    def submit_alone(search, player, priority):
        assert all(earlier.done() for earlier in searches)
        urgencies.add(priority)
        searches.append(submit(search, player, priority))
        return searches[-1]

    monkeypatch.setattr(pool, "submit", submit_alone)
    ask = from_database(lambda seen: client.post("/insights/progress/", {"reviewed": seen}).json())
    assert await ask(0) == {"games": 2, "reviewed": 0}
    await work_through_reviews()
    answer = await ask(0)
    assert (answer["reviewed"], "It needs 3 more games" in answer["report"]) == (2, True)
    assert urgencies == {Priority.BACKGROUND} == {max(Priority)}
    await from_database(connections.close_all)()
