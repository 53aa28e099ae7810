"""What a player waits for does not grow with their games, or with the site.

`tools.bench.waits` times it. Here the database's own count of its work stands in for the time.
"""

import re
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import BestScore, Game, Mode, Player, PuzzleAttempt, Review
from games.play import pace
from games.play.queries import count_own_games
from games.players.actions.merge import merge_guest
from games.results.queries.history import history_page
from games.results.queries.rivalries import score_against
from games.results.queries.statistics import tallies_of
from games.study.openings.queries import own_results
from games.training.puzzles.queries.exercises import daily_schedule
from games.training.puzzles.queries.standing import standing_of
from games.training.puzzles.queries.streaks import FIRST_STREAK_BATCH
from lobby.models import Challenge, Membership, Room, Tournament
from lobby.safety.queries import conversation
from tests.accounts.factories import account, won_online
from tests.factories import client_of, computer_game, guest, online_game
from tests.vectors import SHORTEST_WIN
from tools.bench.seed import add_accounts, finished_game, insert

pytestmark = pytest.mark.django_db
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="asks SQLite's planner")
on_postgresql = pytest.mark.skipif(connection.vendor == "sqlite", reason="asks PostgreSQL's")

MANY = 1000
LONG_AGO = timezone.now() - timedelta(days=400)
_OLD = dict.fromkeys(["created_at", "turn_started_at", "finished_at"], LONG_AGO)


def add_games(player, count, opponents, **fields):
    games = (finished_game(player.pk, opponents[n % len(opponents)]) for n in range(count))
    insert(Game, (game | fields for game in games))


def grow(player):
    """Old online games of the player's, and many of everything else that is not theirs."""
    others = add_accounts(MANY)
    online = {"mode": Mode.ONLINE, "pace": "days", "x_id": player.pk, "computer_side": ""}
    insert(Game, (finished_game(0, 0) | _OLD | online | {"o_id": one} for one in others))
    games = list(Game.objects.filter(created_at=LONG_AGO).values_list("pk", flat=True))
    Player.objects.filter(pk__in=others).update(created_at=LONG_AGO)
    insert(Review, ({"game_id": pk} for pk in games))
    ids = [{"id": f"{one:012}", "challenger_id": one} for one in others]
    closed = {"created_at": LONG_AGO, "ends_at": LONG_AGO, "outcome": "expired"}
    insert(Challenge, ids, kind="invite", stored_terms={}, **closed)
    scores = {"variant": "standard", "level": 2, "moves": 30, "set_at": LONG_AGO}
    insert(BestScore, ({"player_id": one} for one in others), game_id=games[0], **scores)
    room = Room.objects.create(host_id=others[0], created_at=LONG_AGO, closed=True)
    insert(Membership, ({"player_id": one} for one in others), room=room, joined_at=LONG_AGO)
    over = dict.fromkeys(["created_at", "starts_at", "ends_at"], LONG_AGO)
    insert(Tournament, ({"id": f"{one:012}", "code": str(one)} for one in others), **over)


@contextmanager
def counting_steps():
    """Those of SQLite's virtual machine. To pass over a row takes three at least."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(None), 1)
    try:
        yield steps
    finally:
        connection.connection.set_progress_handler(None, 1)


def plans_of(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    explain = "EXPLAIN QUERY PLAN" if connection.vendor == "sqlite" else "EXPLAIN"
    with connection.cursor() as cursor:
        return "\n".join(
            row[-1] for one in queries[:] for row in cursor.execute(f"{explain} {one['sql']}")
        )


def waits_of(player, rival, moderator):
    """Each takes the number of the try, for those that cannot be done twice alike."""
    own = client_of(player)
    new_game = {"mode": "computer", "level": 1, "side": "x", "variant": "standard"}

    def upload_twice(number):
        game = {"key": uuid4().hex, "variant": "standard", "assisted": False, "resigned": False}
        for moves in ["e5"], ["e5", "e1"]:
            answer = own.post("/play/upload/", game | {"moves": moves}, "application/json")
        return answer

    def merge_a_guest(number):
        merge_guest(computer_game(guest(), played="e5 e1").x, player)

    pages = ["/", "/history/", "/import/", "/insights/", "/lobby/", "/tournaments/"]
    pages += [f"/lobby/score/{rival.pk}/", f"/players/{rival.pk}/"]
    admin_pages = ["/admin/", "/admin/games/game/?q=nothing"]
    return {
        **{page: lambda _, page=page: own.get(page) for page in pages},
        **{page: lambda _, page=page: moderator.get(page) for page in admin_pages},
        "a newcomer's lobby": lambda _: Client().get("/lobby/"),
        "a newcomer's leaderboards": lambda _: Client().get("/leaderboards/"),
        "a new game": lambda _: own.post("/play/", new_game),
        "an upload": upload_twice,
        "an import": lambda n: own.post("/import/", {"text": f'[X "{n}"]\n\n{SHORTEST_WIN}'}),
        "a rename": lambda n: own.post("/accounts/", {"name": f"Otter {n}"}),
        "a merge": merge_a_guest,
    }


@on_sqlite
def test_no_wait_passes_over_the_rows_that_have_piled_up(admin_client):
    player, rival = account("Maple"), account("Birch")
    # Enough in each seat that every page is full, and stops before the old games.
    add_games(player, 150, [rival.pk], assisted=False)
    game = online_game(player, rival, time_control="3d", played="e5 e1")
    scores = {"variant": "standard", "moves": 20, "game": game, "set_at": LONG_AGO}
    BestScore.objects.create(player=player, level=1, **scores)
    add_accounts(50)
    waits = waits_of(player, rival, admin_client)

    def steps_of(wait, number):
        with counting_steps() as steps:
            answer = wait(number)
        assert answer is None or answer.status_code in {200, 302}
        return len(steps)

    before = {name: steps_of(wait, 1) for name, wait in waits.items()}
    grow(player)
    growth = {name: steps_of(wait, 2) - before[name] for name, wait in waits.items()}
    assert {name: steps for name, steps in growth.items() if steps > 2 * MANY} == {}


@on_sqlite
@pytest.mark.parametrize(
    "work",
    [
        lambda player: count_own_games(player.pk),
        lambda player: score_against(player.pk, 0),
        tallies_of,
        lambda player: own_results(player, "standard", "e5"),
    ],
)
def test_what_must_count_every_game_reads_only_an_index(work):
    player = guest()
    reads = re.findall(r"(?:SEARCH|SCAN) games_game.*", plans_of(lambda: work(player)))
    assert reads
    assert all("USING COVERING INDEX" in read for read in reads), reads


@on_sqlite
def test_a_report_looks_only_at_the_games_of_the_two():
    plans = plans_of(lambda: conversation(1, 2))
    assert "(x_id=? AND o_id=?" in plans
    assert not re.search(r"\([xo]_id=\?\)", plans)


@on_sqlite
@pytest.mark.parametrize(
    ("page", "index"), [("report", "reports_in_order"), ("tournament", "tournaments_made")]
)
def test_the_admin_does_not_sort_a_whole_table(admin_client, page, index):
    plans = plans_of(lambda: admin_client.get(f"/admin/lobby/{page}/"))
    assert f"SCAN lobby_{page} USING INDEX {index}" in plans


@on_postgresql
def test_postgresql_reads_no_whole_table_for_a_player_with_many_games():
    player, others = account(), add_accounts(MANY)
    add_games(player, 2 * MANY, others)
    unfinished = {"mode": Mode.COMPUTER, "finished_at": None, "result": "", "reason": ""}
    insert(Game, (finished_game(one, one) | unfinished for one in others))
    insert(Game, (finished_game(*pair) for pair in zip(others * 7, others[::-1] * 7, strict=True)))
    connection.cursor().execute("ANALYZE games_game, games_player")
    for work in (
        lambda: history_page(player),
        Game.objects.of(player.pk).filter(mode=Mode.ONLINE, finished_at=None).exists,
    ):
        assert "Seq Scan on games_game" not in plans_of(work)
    expected = re.search(r"rows=(\d+)", pace.keeping_players_busy().explain())
    assert int(expected[1]) < 50  # there are none


@pytest.mark.parametrize("page", ["games/player", "games/game", "auth/user"])
def test_the_admins_lists_take_no_query_for_each_row(admin_client, page):
    def count_queries():
        won_online(account(f"X{User.objects.count()}"), account(f"O{User.objects.count()}"))
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/{page}/").status_code == 200
        return len(queries)

    count_queries()  # the day's first visit is noted
    assert count_queries() == count_queries()


@pytest.mark.parametrize("days", [FIRST_STREAK_BATCH - 1, FIRST_STREAK_BATCH, 400])
def test_a_streak_is_whole_however_many_batches_it_takes(days):
    player, now = guest(), timezone.now()
    solved = [now - timedelta(days=back) for back in range(days + 50) if back != days]
    rows = ({"puzzle": str(at.date()), "streak_day": at.date(), "solved_at": at} for at in solved)
    insert(PuzzleAttempt, rows, player=player, started_at=now)
    assert standing_of(player, now).streak == days


def test_a_newcomers_puzzle_takes_no_query(client, django_assert_num_queries):
    daily_schedule()  # a process reads it once
    with django_assert_num_queries(0):
        assert client.get("/puzzles/").status_code == 200
