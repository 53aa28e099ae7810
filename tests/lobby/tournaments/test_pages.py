import codecs
import csv
import io
import re
from datetime import UTC, datetime, time, timedelta, timezone

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.base.refusals import RefusalError
from games.models import Player
from games.players.actions.naming import give_name
from lobby.models import Entry, Schedule, Tournament
from lobby.rooms.actions import hosts, rooms
from lobby.tournaments.actions import entering, hosting, schedules
from lobby.tournaments.queries.standings import A_PAGE, Table
from tests.factories import client_of, guest, refused
from tests.lobby.factories import ADDRESS, now, room_of
from tests.lobby.tournaments.factories import entry_of, pair, running, standings, waiting, win
from tests.sockets import db

pytestmark = pytest.mark.django_db

FORM = {"name": "7B", "clock": "1+0", "variant": "standard", "minutes": 20, "access": "private"}


def send(player, tournament, do, **fields):
    return client_of(player).post(tournament.get_absolute_url(), {"do": do, **fields})


def test_a_newcomer_hosts_in_one_click_and_looking_makes_no_guest(client):
    made = client.post("/tournaments/")
    tournament = Tournament.objects.get()
    assert made.url == f"/tournaments/{tournament.pk}/"
    assert (tournament.public, tournament.starts_at, tournament.entries.count()) == (False, None, 0)
    client.cookies.clear()
    for path in "", "projector/", "qr.svg", "games/", "standings.csv":
        assert client.get(made.url + path).status_code == 200
    assert Player.objects.count() == 1


def test_a_private_one_is_found_only_by_its_code_and_guessing_is_limited(client, settings):
    hidden, listed = waiting(name="Hidden"), waiting(name="Listed", public=True)
    page = client.get("/tournaments/").text
    assert (hidden.pk in page, listed.pk in page) == (False, True)
    typed = f" {hidden.spelt_code.lower()} "
    assert client.post("/tournaments/", {"code": typed}).url == hidden.get_absolute_url()
    settings.LIMITS = {"WRONG_CODES_A_MINUTE_AN_ADDRESS": 1}
    wrong = client.post("/tournaments/", {"code": "AAA-AAA"})
    assert (wrong.status_code, 'value="AAA-AAA"' in wrong.text) == (404, True)
    assert client.post("/tournaments/", {"code": typed}).status_code == 429


def test_a_code_in_the_wrong_box_is_sent_to_the_right_one(client):
    room, tournament = room_of(guest("Ann")), waiting()
    assert "That is a room’s code." in client.post("/tournaments/", {"code": room.code}).text
    with pytest.raises(RefusalError, match="That is a tournament’s code"):
        rooms.join_room(guest("Bob").pk, tournament.spelt_code, ADDRESS, now())


@pytest.mark.parametrize(
    "do",
    ["save", "start", "cancel", "extend", "end", "remove", "readmit", "lock", "rename-entrant"],
)
def test_only_the_host_has_the_hosts_powers(do):
    ann, bob = guest("Ann"), guest("Bob")
    tournament = (waiting if do in ("save", "start", "cancel") else running)(ann, bob)
    if do == "readmit":
        hosting.remove(tournament.host_id, tournament.pk, entry_of(bob).pk, now())
    fields = FORM if do == "save" else {"minutes": 30, "entry": entry_of(bob).pk, "called": "Rob"}

    def stored():
        return [*Tournament.objects.values(), *Entry.objects.order_by("pk").values()]

    before = stored()
    for other in ann, waiting().host:
        assert send(other, tournament, do, **fields).status_code == 403
    assert all(row in stored() for row in before)
    assert send(tournament.host, tournament, do, **fields).status_code == 302
    assert not all(row in stored() for row in before)


def test_start_takes_the_settings_on_show_and_a_second_tap_changes_nothing():
    tournament = waiting()
    assert send(tournament.host, tournament, "start", **FORM).status_code == 302
    started = Tournament.objects.get()
    assert (started.name, started.ends_at - started.starts_at) == ("7B", timedelta(minutes=20))
    assert send(tournament.host, tournament, "start", **FORM).status_code == 302
    statuses = [send(started.host, started, "extend", minutes=20).status_code for _ in range(2)]
    assert statuses == [302, 409]
    assert Tournament.objects.get().ends_at == started.starts_at + timedelta(minutes=30)


@pytest.mark.parametrize(
    "bad",
    [
        {"minutes": 0},
        {"minutes": 241},
        {"clock": "1d"},
        {"clock": "7+2"},
        {"name": "x" * 41},
        {"name": "shit cup"},
        {"name": "a\x00b"},
        {"starts_at": "2001-01-01T10:00Z"},
        {"starts_at": "9999-12-31T23:59-12:00"},
        {"starts_at": "0001-01-01T00:00+23:59"},
        {"starts_at": "2027-01-10T10:00+24:00"},
        {"starts_at": "soon"},
        {"minutes": "9" * 5000},
    ],
)
def test_bad_settings_are_refused_and_stay_in_the_form(bad):
    tournament = waiting()
    answer = send(tournament.host, tournament, "start", **FORM | {"name": "Kept"} | bad)
    assert (answer.status_code, Tournament.objects.get().starts_at) == (400, None)
    assert 'class="error"' in answer.text
    assert "name" in bad or 'value="Kept"' in answer.text


def test_those_who_joined_in_private_are_not_made_public():
    tournament = waiting(guest())
    answer = send(tournament.host, tournament, "save", **FORM | {"access": "public"})
    assert (answer.status_code, Tournament.objects.get().public) == (403, False)


@pytest.mark.parametrize("fields", [{}, {"do": "x"}, {"do": "remove", "entry": "9" * 99}])
def test_nonsense_changes_nothing(fields):
    tournament = running(guest())
    answer = client_of(tournament.host).post(f"{tournament.get_absolute_url()}?page=²", fields)
    assert answer.status_code < 500
    assert Entry.objects.get().state == "active"


def test_the_limits(settings):
    settings.LIMITS = {"TOURNAMENTS": 1, "TOURNAMENT_PLAYERS": 1}
    tournament = waiting(guest())
    with refused("limit", "full"):
        entering.join(guest().pk, tournament.pk, now())
    with refused("limit", "hosting 1"):
        hosting.host(tournament.host_id, now())


def test_names_stay_text_in_the_spreadsheet(client):
    names = ["=1+1", "+49 1", "-x", "@SUM(A1)", "007", "＝A1", 'Zoë, "Z"', "李雷"]
    tournament = running(*map(guest, names))
    text = client.get(f"/tournaments/{tournament.pk}/standings.csv").content.decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    assert header == ["Place", "Player", "Points", "Won", "Drawn", "Lost"]
    assert [row[1] for row in rows] == [f"'{name}" for name in names[:6]] + names[6:]


@pytest.mark.parametrize(
    ("language", "encoding", "delimiter"),
    [
        ("en", "utf-8-sig", ","),
        ("zh-CN", "utf-8-sig", ","),
        ("de", "utf-8-sig", ";"),
        ("es-ES,es", "utf-8-sig", ";"),
        ("pt-BR", "utf-8-sig", ";"),
        ("es-MX,es", "utf-16", "\t"),
        ("ar", "utf-16", "\t"),
    ],
)
def test_the_download_splits_where_excel_does_and_programs_keep_commas(
    client, language, encoding, delimiter
):
    tournament, headers = running(guest("Zoë; 李, Z")), {"Accept-Language": language}
    page = client.get(tournament.get_absolute_url(), headers=headers).text
    (link,) = re.findall(r'href="([^"]+)" download', page)
    for path, *reading in (link, encoding, delimiter), (link.split("?")[0], "utf-8-sig", ","):
        content = client.get(path, headers=headers).content
        assert content.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE))
        header, row = csv.reader(io.StringIO(content.decode(reading[0])), delimiter=reading[1])
        assert (len(header), row) == (6, ["1", "Zoë; 李, Z", "0", "0", "0", "0"])


@pytest.mark.parametrize("hours", [16, -23])
def test_a_start_may_have_any_offset(hours):
    tournament, moment = waiting(), now(86_400).astimezone(timezone(timedelta(hours=hours)))
    answer = send(tournament.host, tournament, "save", **FORM, starts_at=moment.isoformat())
    assert (answer.status_code, Tournament.objects.get().starts_at) == (302, moment)


def test_namesakes_are_told_apart_and_a_rooms_names_hold():
    ann, other, bob, host = guest("Ann"), guest("Ann"), guest("Bob"), guest("Host")
    hosts.rename_member(host.pk, room_of(host, bob).code, bob.pk, "Robert")
    tournament = waiting(ann, other, bob, host=host)
    assert [name for name, _ in standings(tournament)] == ["Ann", "Ann (2)", "Robert"]


def test_results_link_to_their_games(client, ann, bob):
    tournament = running(ann, bob)
    game = win(*pair(tournament), ann)
    page = client.get(f"/tournaments/{tournament.pk}/games/{entry_of(bob).pk}/").text
    assert f'href="/play/{game.pk}/"' in page
    assert game.get_result_display() in page


def test_a_large_field_is_paged_and_read_in_as_many_queries():
    counts = []
    for size in 2, A_PAGE + 5:
        players = [guest(f"P{number}") for number in range(size)]
        tournament = running(*players)
        with CaptureQueriesContext(connection) as queries:
            shown = Table(tournament, now()).shown_to(players[0].pk, 2)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert (len(shown.rows), shown.own.row.rank, shown.tournament.pages) == (5, 1, 2)


async def test_the_socket_only_shows(connect, ann, bob):
    tournament = await db(running, ann, bob)
    (game,) = await db(pair, tournament)
    await db(give_name, ann, "<b>Ann</b>")
    projector = await connect(f"/ws/tournaments/{tournament.pk}/projector/")
    assert [board["id"] for board in (await projector.next("standings"))["boards"]] == [game.pk]
    page = await connect(f"/ws/tournaments/{tournament.pk}/1/", ann)
    own = (await page.next("standings"))["own"]
    assert (own["game"], own["row"]["name"]) == (game.pk, "<b>Ann</b>")
    assert (await page.refusal("end"))["code"] == "bad-message"
    await (await connect(f"/ws/tournaments/{'a' * 12}/1/")).next("cancelled")


def test_a_schedule_keeps_its_local_hour_through_a_change_of_clocks():
    schedule = Schedule(weekday=5, time=time(19), time_zone="Europe/Berlin")
    first = schedule.next_start(datetime(2027, 3, 22, tzinfo=UTC))
    assert first == datetime(2027, 3, 27, 18, tzinfo=UTC)
    assert schedule.next_start(first) == datetime(2027, 4, 3, 17, tzinfo=UTC)


def test_the_operators_arena_comes_round_and_is_announced(admin_client):
    fields = {"name": "Evening", "variant": "standard", "clock": "3+2", "minutes": 30}
    fields |= {"time": "19:00", "time_zone": "Nowhere"}
    assert admin_client.post("/admin/lobby/schedule/add/", fields).status_code == 200
    admin_client.post("/admin/lobby/schedule/add/", fields | {"time_zone": "UTC"})
    schedules.plan_scheduled(now())
    first = Tournament.objects.get(public=True, name="Evening")
    for path in "/", "/lobby/", "/tournaments/":
        assert first.get_absolute_url() in client_of(guest()).get(path).text
    for _ in range(2):
        schedules.plan_scheduled(first.starts_at)
    assert Tournament.objects.exclude(pk=first.pk).get().starts_at == first.starts_at + timedelta(1)
    admin_client.post(f"/admin/lobby/schedule/{first.schedule_id}/delete/", {"post": "yes"})
    assert not Tournament.objects.exists()


def test_a_moderator_can_close_one_down(admin_client):
    tournament = running(name="Rude")
    fields = {"action": "close", "_selected_action": tournament.pk}
    admin_client.post("/admin/lobby/tournament/", fields)
    tournament.refresh_from_db()
    assert (tournament.name, tournament.phase_at(now())) == ("", "over")


def test_results_stay_and_unused_tournaments_go(ann, bob):
    played = running(ann, bob)
    win(*pair(played), ann)
    waiting(), running()
    schedules.delete_unused(now() + timedelta(days=6))
    assert Tournament.objects.count() == 3
    schedules.delete_unused(now() + timedelta(days=400))
    assert list(Tournament.objects.all()) == [played]
