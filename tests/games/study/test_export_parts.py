"""A history that is longer than one import takes."""

import html
import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import Position, Variant, format_fen
from games.engine.records import read_records
from games.models import Ending, Game, Mode, OwnSide
from games.models.player import LONGEST_NAME
from games.study.records import export as exporting
from games.study.records import views
from games.study.records.actions import import_games
from games.study.records.duplicates import possible_originals
from games.study.records.text import export_game
from tests.factories import client_of, guest, online_game, play, same_device_game
from tests.games.study.test_export_all import NOW, export, history, paste
from tests.vectors import GAMES, random_game

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _two_games_an_import(settings):
    settings.LIMITS = settings.LIMITS | {"IMPORT_GAMES": 2}


def add_games(player, count, *, apart=timedelta(minutes=1), at=NOW, **fields):
    """Their ids, in the order of an export."""
    fields = {"mode": Mode.SAME_DEVICE, "variant": "standard", "moves": "e5"} | fields
    times = [at + number * apart for number in range(count)]
    games = Game.objects.bulk_create(
        Game(x=player, o=player, created_at=time, turn_started_at=time, **fields) for time in times
    )
    added = Game.objects.filter(pk__in=[game.pk for game in games])
    return list(added.order_by("created_at", "pk").values_list("pk", flat=True))


def links_in(page):
    return [html.unescape(query) for query in re.findall(r'href="(\?part=[^"]+)"', page.text)]


def follow(player, link):
    return client_of(player).get(f"/export/{link}")


def ids_in(*files):
    return [record.tags["CaveId"] for file in files for record in read_records(file.content)]


def files_of(player):
    return [follow(player, link) for link in links_in(export(player))]


def upload(client, file):
    return client.post("/import/", {"file": SimpleUploadedFile("games.uttt", file.content)})


@pytest.mark.parametrize("apart", [timedelta(0), timedelta(microseconds=1), timedelta(days=1)])
def test_more_parts_than_either_rate_allows_go_out_and_come_back(apart):
    owner, other = guest(), guest()
    ids = add_games(owner, 25, apart=apart)
    files = files_of(owner)
    assert (len(files), ids_in(*files)) == (13, ids)
    client = client_of(other)
    assert {upload(client, file).status_code for file in files} == {302}
    assert history(other) == history(owner)
    assert ids_in(*files_of(other)) == ids


def test_a_part_costs_the_same_wherever_it_is_and_the_list_writes_no_record():
    owner, costs = guest(), []
    add_games(owner, 8)
    with patch.object(exporting, "export_game", wraps=export_game) as written:
        links = links_in(export(owner))
        assert written.call_count == 0
        for link in links:
            written.reset_mock()
            with CaptureQueriesContext(connection) as queries:
                follow(owner, link)
            costs.append((written.call_count, sum("games_game" in q["sql"] for q in queries)))
    assert costs == [(2, 2)] * 4


def test_games_that_end_go_or_begin_between_parts_move_no_other():
    owner = guest()
    under_way = same_device_game(owner)
    Game.objects.filter(pk=under_way.pk).update(created_at=NOW - timedelta(days=1))
    ids = add_games(owner, 6)
    first, *others = links_in(export(owner))
    files = [follow(owner, first)]

    play(under_way, next(game for game in GAMES if game["variant"] == "standard")["moves"])
    # One that has been downloaded, and the one that the next part starts at.
    Game.objects.filter(pk__in=ids[:2]).delete()
    new = same_device_game(owner, played="a1")
    files += [follow(owner, link) for link in others]
    assert ids_in(*files) == [under_way.pk, ids[0], *ids[2:], new.pk]


def test_a_part_that_has_grown_is_cut_again_and_an_emptied_one_gives_no_file():
    owner = guest()
    ids = add_games(owner, 6)
    _first, second, third = links_in(export(owner))
    between = add_games(owner, 1, at=NOW + timedelta(seconds=150))
    page = follow(owner, second)
    assert "Part 2 no longer fits" in page.text
    files = [follow(owner, link) for link in links_in(page)]
    assert ids_in(*files) == [ids[2], *between, ids[3]]
    assert files[1]["Content-Disposition"].endswith('"games-2.2.uttt"')

    Game.objects.filter(pk__in=ids[4:]).delete()
    assert follow(owner, third).status_code == 404


def test_each_part_has_a_rate_and_none_can_be_made_up(settings):
    settings.LIMITS = settings.LIMITS | {"EXPORTS_A_MINUTE": 1}
    owner, other = guest(), guest()
    add_games(owner, 4), add_games(other, 4)
    first, second = links_in(export(owner))
    assert [follow(owner, link).status_code for link in (first, first, second)] == [200, 429, 200]
    for changed in first.replace("part=1", "part=7"), first + "x", "?part=1&span=%00:":
        assert follow(owner, changed).status_code == 404
    assert follow(other, first).status_code == 404


def test_a_part_can_be_asked_for_by_its_number_alone():
    owner = guest()
    ids = add_games(owner, 24)
    assert ids_in(*(export(owner, part=number) for number in range(1, 13))) == ids
    assert export(owner, part=13).status_code == export(owner, part="x").status_code == 404


def test_asking_again_for_a_refused_part_does_not_read_the_history_without_end(settings):
    settings.LIMITS = settings.LIMITS | {"EXPORTS_A_MINUTE": 2}
    owner = guest()
    add_games(owner, 4)
    with patch.object(views, "parts_of", wraps=exporting.parts_of) as listed:
        statuses = [export(owner, part=1).status_code for _ in range(8)]
    assert (statuses, listed.call_count) == ([200] * 2 + [429] * 6, 4)


def test_only_an_export_that_adds_games_is_outside_the_rate_of_imports(settings):
    settings.LIMITS = settings.LIMITS | {"IMPORTS_A_MINUTE": 1}
    owner = guest()
    add_games(owner, 2)
    for texts in [export(owner).text] * 3, ["a1 * a2", "b1 * b2"]:
        client = client_of(guest())
        statuses = [client.post("/import/", {"text": text}).status_code for text in texts]
        assert statuses == [*[302] * (len(texts) - 1), 429]


def test_parts_are_cut_by_size_too_and_fit_after_a_windows_editor(settings):
    settings.LIMITS = settings.LIMITS | {"IMPORT_GAMES": 1000, "IMPORT_BYTES": 6000}
    owner, other = guest(), guest()
    tags = {f"Note{number}": '"界' * 100 for number in range(3)}
    add_games(owner, 10, mode=Mode.IMPORTED, tags=tags)
    files = files_of(owner)
    assert len(files) > 1
    for file in files:
        paste(other, file.text.replace("\n", "\r\n"))
    assert history(other) == history(owner)


@pytest.mark.parametrize(
    ("plies", "seconds"), [(0, None), (1, None), (81, None), (1, 0), (81, 0), (81, 10**8)]
)
@pytest.mark.parametrize("start", ["", format_fen(Position().play("a1"))])
@pytest.mark.parametrize("tags", [{}, {"Date": "soon", "Note": '"\\' * 127, "Site": "😀" * 255}])
@pytest.mark.parametrize("mode", [Mode.ONLINE, Mode.IMPORTED])
def test_no_record_is_larger_than_the_list_allows(plies, seconds, start, tags, mode):
    player, moves = guest("😀" * LONGEST_NAME), " ".join(["e5"] * plies)
    longest = {"variant": "most-boards", "result": "draw", "reason": Ending.ABANDONMENT}
    longest |= {"time_control": "10+10", "own_side": OwnSide.NEITHER, "given_plies": 80}
    contents = {"mode": mode, "moves": moves, "start": start, "tags": tags}
    game = Game(x=player, o=player, created_at=NOW, **longest, **contents)
    game.move_seconds = [seconds] * plies
    size = exporting.size_in_a_file(export_game(game, player))
    assert size <= exporting.most_bytes(len(moves), len(game.move_times), len(start), tags)


def test_every_kind_of_game_comes_back_even_as_a_file_of_its_own(settings):
    settings.LIMITS = settings.LIMITS | {"IMPORT_GAMES": 1, "IMPORTS_A_MINUTE": 100}
    owner, other = guest('Zoë "1. e5]'), guest()
    ended = {"finished_at": NOW, "reason": Ending.ABORTED}
    whole = " ".join(map(str, random_game(0, Variant.STANDARD)))
    kinds = [
        {"moves": ""},
        {"moves": "", "mode": Mode.ONLINE, **ended},
        {"moves": "", "mode": Mode.ONLINE, **ended, "reason": Ending.TIME, "result": "o"},
        {"moves": "", "start": format_fen(Position().play("a1"))},
        {"moves": "a5", "start": format_fen(Position().play("a1")), "variant": "most-boards"},
        {"moves": whole, "given_plies": 9, "tags": {"X": "小明", "O": "http://a.b"}},
        {"mode": Mode.IMPORTED, "tags": {"Date": "01/02/2025"}},
    ]
    for number, kind in enumerate(kinds):
        add_games(owner, 1, at=NOW + timedelta(seconds=number), **kind)
    online_game(owner, guest("ليلى"), time_control="3d", played="e5 e1")
    client = client_of(other)
    assert [upload(client, file).status_code for file in files_of(owner)] == [302] * 8
    assert history(other) == history(owner)


def test_a_part_is_not_compared_with_the_earlier_parts_that_share_its_moves():
    owner, other = guest(), guest()
    add_games(owner, 4)
    first, second = (read_records(file.content) for file in files_of(owner))
    kept = import_games(other, NOW, first)
    assert list(possible_originals(other, second)) == []
    assert list(possible_originals(other, first)) == kept
    assert len(possible_originals(owner, first)) == 2
