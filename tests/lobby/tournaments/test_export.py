"""A tournament's games as a file."""

import re

import pytest
from django.core.management import call_command

from games.engine import Variant
from games.engine.records import read_records
from games.models import Game, Mode, Player
from games.models.player import LONGEST_NAME
from games.play.actions.finish import abort
from games.study.records.export import size_in_a_file
from lobby.models import Tournament
from lobby.models.tournament import LONGEST_TITLE
from lobby.rooms.actions import hosts
from lobby.tournaments.actions import hosting
from lobby.tournaments.views.export import LARGEST_RECORD_BYTES
from tests.factories import client_of, guest
from tests.lobby.factories import go_online, now, room_of
from tests.lobby.tournaments.factories import entry_of, pair, running, win

pytestmark = pytest.mark.django_db


def download(client, tournament, **query):
    return client.get(f"/tournaments/{tournament.pk}/export/", query)


def ids_in(response):
    return [record.tags["CaveId"] for record in read_records(response.content)]


def begun(count, **settings):
    """A tournament, and its first games in the order of their pairing."""
    pupils = [guest(f"Pupil {n}") for n in range(2 * count)]
    for pupil in pupils:
        go_online(pupil)
    tournament = running(*pupils, **settings)
    pair(tournament)
    return tournament, [one.game for one in tournament.pairings.order_by("pk")]


def test_its_page_links_to_a_file_under_the_names_there(client):
    teacher, ann, bob = guest("Teacher"), guest("Ann"), guest("Bob")
    go_online(ann), go_online(bob)
    hosts.rename_member(teacher.pk, room_of(teacher, ann, bob).code, ann.pk, 'Ann "B"')
    tournament = running(ann, bob, host=teacher, name="Friday [cup]")
    game = win(*pair(tournament), ann)
    hosting.remove(teacher.pk, tournament.pk, entry_of(bob).pk, now())
    page = client.get(tournament.get_absolute_url())
    (link,) = re.findall(r'href="([^"]+)"[^>]*>Download the games', page.text)
    file = client.get(link, headers={"Accept-Language": "de"})
    assert (
        file["Content-Disposition"] == f'attachment; filename="tournament-{tournament.code}.uttt"'
    )
    (record,) = read_records(file.content)
    (side,) = game.seats_of(ann.pk)
    assert (record.tags[side.name], record.tags[side.other.name]) == ('Ann "B"', "Removed player")
    assert (record.tags["Event"], record.result) == ("Friday [cup]", side)
    assert list(map(str, record.moves)) == game.move_list


def test_import_takes_it_and_knows_a_players_own_games(client):
    tournament, games = begun(2)
    for game in games:
        win(game, game.x)
    text = download(client, tournament).text
    for player, count in (tournament.host, 2), (games[0].x, 1):
        client_of(player).post("/import/", {"text": text})
        assert Game.objects.filter(x=player, mode=Mode.IMPORTED).count() == count


def test_cave_review_reads_it(client, tmp_path, capsys):
    tournament, (game,) = begun(1)
    win(game, game.x, plies=2)
    (file := tmp_path / "cup.uttt").write_bytes(download(client, tournament).content)
    call_command("review", str(file))
    assert game.x.name in capsys.readouterr().out


def test_only_finished_games_with_moves_are_in_it(client):
    tournament, (won, called_off, _going_on) = begun(3)
    abort(called_off.pk, now(), called_off.x_id)
    refused = download(client, tournament)
    assert refused.status_code == 404
    assert "no finished games" in refused.text
    assert f'href="{tournament.get_absolute_url()}">Back to the standings' in refused.text
    win(won, won.x)
    assert ids_in(download(client, tournament)) == [won.pk]


@pytest.mark.parametrize("limit", [{"IMPORT_GAMES": 2}, {"IMPORT_BYTES": 2 * LARGEST_RECORD_BYTES}])
def test_more_than_an_import_takes_comes_in_parts_that_stay_put(client, settings, limit):
    def parts():
        links = re.findall(r'href="\?part=(\d+)"', download(client, tournament).text)
        return [ids_in(download(client, tournament, part=part)) for part in links]

    settings.LIMITS, (tournament, (first, second, third)) = limit, begun(3)
    win(second, second.x), win(third, third.x)
    assert parts() == [[second.pk], [third.pk]]
    win(first, first.x)
    assert parts() == [[first.pk, second.pk], [third.pk]]
    for part in "0", "3", "-1", "x", "9" * 5000:
        assert download(client, tournament, part=part).status_code == 404


def test_no_record_is_larger_than_a_part_allows_for(client):
    tournament, (game,) = begun(1, variant=Variant.MOST_BOARDS, clock="10+5")
    win(game, game.x)
    # Only its length matters, so it need not be legal.
    longest = {"moves": " ".join(["e5"] * 81), "move_times": " ".join(["99999"] * 81)}
    Game.objects.update(**longest, result="draw", reason="abandonment")
    Player.objects.update(name="𠀀" * LONGEST_NAME)
    Tournament.objects.update(name="𠀀" * LONGEST_TITLE)
    assert 1500 < size_in_a_file(download(client, tournament).text) <= LARGEST_RECORD_BYTES


def test_it_counts_as_an_export(settings):
    settings.LIMITS, (tournament, (game,)) = {"EXPORTS_A_MINUTE": 1}, begun(1)
    win(game, game.x)
    host = client_of(tournament.host)
    assert [download(host, tournament).status_code for _ in range(2)] == [200, 429]
