"""The puzzle pages and their requests."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.ai import puzzles
from games.ai.puzzles.solver import Solver
from games.models import Player, PuzzleAttempt, PuzzleRating
from games.training.puzzles.queries.exercises import daily, own
from tests.factories import client_of, guest, same_device_game
from tests.games.training.factories import (
    rated_exercises,
    saves,
    solution_of,
    solve,
    todays,
    wrong_move,
)

pytestmark = pytest.mark.django_db

THREE = next(rated_exercises(3))
LINE = solution_of(THREE)


def send(client, what, line=(), exercise=THREE, **fields):
    address = f"{exercise.get_absolute_url()}{what}/"
    return client.post(address, {"line": " ".join(line), **fields}).json()


def play_through(client, exercise=THREE):
    line = solution_of(exercise)
    for ply in range(0, len(line), 2):
        answer = send(client, "move", line[:ply], exercise, move=line[ply])
        assert (answer["isRight"], answer["moves"]) == (True, line[ply + 1 : ply + 2])
    return answer


def page_data(client, path):
    return client.get(path, follow=True).context["page_data"]


def test_reading_creates_no_row_and_shows_everyone_the_same_daily_puzzle(client):
    for path in "/puzzles/daily/", "/puzzles/next/", "/practice/", THREE.get_absolute_url():
        assert client.get(path, follow=True).status_code == 200
    shown = page_data(client, "/puzzles/")
    assert not Player.objects.exists()
    assert "sessionid" not in client.cookies
    assert shown["history"] == todays().history
    assert shown == page_data(client_of(guest()), "/puzzles/")


def test_the_page_holds_no_move_of_the_solution(client):
    page = client.get(THREE.get_absolute_url()).text
    assert [move for move in LINE if f'"{move}"' in page or f"+{move}" in page] == []


def test_solving_raises_the_rating_once(client):
    answer = play_through(client)
    assert answer["ratingChange"] > 0
    assert answer["standing"] == {"rating": 900 + answer["ratingChange"], "streak": 0, "solved": 1}
    assert play_through(client) == answer


def test_a_wrong_move_costs_once_and_leaves_another_try(client):
    answer = send(client, "move", move=wrong_move(THREE))
    assert (answer["isRight"], answer["isScored"]) == (False, True)
    assert answer["ratingChange"] < 0
    assert send(client, "move", move=wrong_move(THREE)) == answer
    assert play_through(client)["standing"] == {**answer["standing"], "solved": 1}


def test_a_slower_win_is_accepted_and_can_be_finished(client):
    for exercise in rated_exercises(3):
        line = solution_of(exercise)[:2]
        position, solver = exercise.position.play(*line), Solver(exercise.position.turn)
        slower = [m for m in solver.winning_moves(position) if not solver.wins(position.play(m), 3)]
        if slower:
            break
    send(client, "move", [], exercise, move=line[0])
    move = str(slower[0])
    while True:
        answer = send(client, "move", line, exercise, move=move)
        line += [move, *answer["moves"]]
        assert answer["isRight"]
        if (position := exercise.position.play(*line)).outcome:
            break
        move = str(solver.best_move(position))
    assert len(line) > 6
    assert PuzzleAttempt.objects.get().score == 1


def test_a_repeated_move_gets_the_same_answer_and_a_reload_carries_on(client):
    assert send(client, "move", move=LINE[0]) == send(client, "move", move=LINE[0])
    assert page_data(client, THREE.get_absolute_url())["progress"]["line"] == LINE[:2]
    assert page_data(client, "/puzzles/next/")["url"] == THREE.get_absolute_url()
    assert page_data(client_of(guest()), THREE.get_absolute_url())["progress"]["line"] == []


def test_a_hint_halves_the_score(client):
    hinted = send(client, "hint")
    assert LINE[0] in hinted["moves"]
    assert (len(hinted["moves"]), hinted["isScored"]) == (2, False)
    play_through(client)
    assert PuzzleAttempt.objects.get().score == 0.5


def test_the_solution_is_a_failure_and_runs_from_where_the_player_is(client):
    send(client, "move", move=LINE[0])
    answer = send(client, "solution", LINE[:2])
    assert answer["moves"] == LINE[2:]
    assert answer["ratingChange"] < 0


@pytest.mark.parametrize(
    ("line", "move", "code"),
    [
        ([], "", "illegal"),
        ([], "z0", "illegal"),
        ([], THREE.history[-1], "illegal"),
        (LINE[:4], LINE[4], "stale"),
        (["\x00", "é"], "e5", "stale"),
    ],
)
def test_bad_input_is_refused_and_stores_nothing(client, line, move, code):
    assert send(client, "move", line, move=move)["refused"] == code
    assert not Player.objects.exists()


def test_the_player_cannot_move_for_the_defence(client):
    play_through(client)
    assert send(client, "move", LINE[:1], move=LINE[1])["refused"] == "stale"


def test_a_win_on_the_count_can_end_with_the_defences_move(client):
    exercise = next(one for one in rated_exercises(2) if len(solution_of(one)) == 4)
    assert play_through(client, exercise)["standing"]["solved"] == 1
    assert send(client, "hint", solution_of(exercise), exercise)["refused"] == "game-over"


def test_a_save_is_rated_on_one_move_and_its_page_tells_neither_length_nor_themes(client):
    exercise = next(one for one in saves() if len(one.themes) > 1)
    shown = page_data(client, exercise.get_absolute_url())
    assert (shown["task"], shown["length"], shown["progress"]["themes"]) == ("save", None, [])
    assert solution_of(exercise)[0] in send(client_of(guest()), "hint", [], exercise)["moves"]
    wrong = send(client_of(guest()), "move", [], exercise, move=wrong_move(exercise))
    assert (wrong["isRight"], wrong["themes"], wrong["ratingChange"] < 0) == (False, [], True)
    answer = play_through(client, exercise)
    assert (answer["isSolved"], answer["themes"]) == (True, list(exercise.themes))
    assert answer["ratingChange"] > 0
    assert play_through(client, exercise) == answer
    assert send(client, "hint", answer["line"], exercise)["refused"] == "stale"


def test_a_move_that_cannot_be_settled_is_not_held_against_the_player():
    # No budget settles the opening, and an own puzzle can be set there.
    game = same_device_game(played="e5 e1 a9")
    opening = own(game.exercises.create(player=game.x, ply=2, win_length=9, due_at=timezone.now()))
    with pytest.raises(puzzles.TooHardError):
        puzzles.solution(opening.position)
    assert send(client_of(game.x), "move", exercise=opening, move="a1")["refused"] == "unproven"
    assert game.exercises.get().score is None


def test_unknown_puzzles_and_days_to_come_are_not_found(client):
    tomorrow = daily(timezone.localdate() + timedelta(days=1))
    client.cookies["utc_offset"] = "0"
    for slug in "nothing", "2026-13-45", "abcdefghijkl-40", tomorrow.slug:
        assert client.get(f"/puzzles/{slug}/").status_code == 404
    assert send(client, "solution", exercise=tomorrow)["refused"] == "not-found"


def terms(client, exercise):
    """The page and a tab that catches up are told the same."""
    address = exercise.get_absolute_url()
    progress = client.get(f"{address}progress/").json()
    assert progress == page_data(client, address)["progress"]
    return progress["terms"]


def test_a_rated_puzzle_says_only_what_it_can_still_earn(client):
    assert "first try is rated" in terms(client, THREE)
    assert send(client, "hint")["terms"] == terms(client, THREE)
    assert "You have had a hint" in terms(client, THREE)
    send(client, "move", move=wrong_move(THREE))
    assert "Another changes nothing" in terms(client, THREE)


def test_a_daily_promises_a_streak_only_while_it_can_add_to_one():
    solver, peeker = client_of(guest()), client_of(guest())
    send(solver, "move", [], todays(), move=wrong_move(todays()))
    assert "add to your streak" in terms(solver, todays())
    play_through(solver, todays())
    assert "is in your streak" in terms(solver, todays())
    assert page_data(solver, "/puzzles/daily/")["progress"]["isSolved"]
    send(peeker, "solution", [], todays())
    assert "streak" not in terms(peeker, todays())


@pytest.fixture
def at_utc(monkeypatch):
    def set_time(hour, minute):
        moment = datetime(2026, 3, 10, hour, minute, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_time


@pytest.mark.parametrize(
    ("hour", "offset", "day"),
    [
        (11, "780", 11),
        (11, "720", 10),
        (3, "-480", 9),
        (18, "345", 11),
        (9, "1439", 10),
        (10, "9" * 30, 11),
        (12, "-1439", 10),
        (23, "soon", 10),
        (23, "9" * 5000, 10),
    ],
)
def test_the_day_is_the_players_own_within_the_worlds_time_zones(client, at_utc, hour, offset, day):
    at_utc(hour, 30)
    client.cookies["utc_offset"] = offset
    today, tomorrow = (daily(datetime(2026, 3, day + n, tzinfo=UTC).date()) for n in (0, 1))
    assert client.get("/puzzles/daily/").url == today.get_absolute_url()
    assert page_data(client, "/puzzles/")["url"] == today.get_absolute_url()
    assert client.get(tomorrow.get_absolute_url()).status_code == 404
    assert play_through(client, today)["standing"]["streak"] == 1


def test_a_daily_that_was_begun_further_east_can_be_finished(client, at_utc):
    at_utc(3, 0)
    begun = todays()
    send(client, "hint", [], begun)
    client.cookies["utc_offset"] = "-480"
    assert play_through(client, begun)["standing"]["streak"] == 1


@pytest.mark.parametrize(("hour", "words"), [(0, "until one"), (1, "This day has gone")])
def test_yesterdays_puzzle_says_whether_it_still_counts(client, at_utc, hour, words):
    at_utc(hour, 30)
    yesterdays = daily(todays().day - timedelta(days=1))
    assert words in terms(client, yesterdays)
    assert play_through(client, yesterdays)["inStreak"] is (hour == 0)


def test_answers_are_limited(settings):
    settings.LIMITS = {**settings.LIMITS, "ANSWERS_A_MINUTE": 1}
    client = client_of(guest())
    assert [send(client, "hint").get("refused") for _ in range(2)] == [None, "limit"]


def test_the_daily_puzzle_starts_a_streak_and_then_gives_way_to_rated_ones(client):
    send(client, "move", [], todays(), move=wrong_move(todays()))
    answer = play_through(client, todays())
    assert answer["standing"] == {"rating": 900, "streak": 1, "solved": 1}
    assert page_data(client, "/puzzles/")["source"] == "rated"


def test_the_stream_follows_the_rating_and_never_repeats():
    player, seen = guest(), []
    client = client_of(player)
    for rating in 700, 700, 700, 1300, 2000:
        PuzzleRating.objects.update_or_create(player=player, defaults={"rating": rating})
        exercise = client.get("/puzzles/next/", follow=True).context["exercise"]
        assert abs(exercise.rating - rating) < 100
        assert client.get("/puzzles/next/").url == exercise.get_absolute_url()
        assert exercise not in seen
        seen.append(exercise)
        solve(player, exercise)


def test_a_player_who_has_had_them_all_still_gets_one():
    player, now = guest(), timezone.now()
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt(player=player, puzzle=key, score=0, revealed=True, started_at=now)
        for key in puzzles.shipped_puzzles()
    )
    assert page_data(client_of(player), "/puzzles/next/")["progress"]["isRevealed"]
