"""Locking a tournament, ending it under a game, and running it again."""

import pytest

from lobby.models import Tournament
from lobby.page.queries.state import Viewer, read_summaries
from lobby.presence.queries.hiding import hidden_from
from lobby.tournaments.actions import entering, hosting
from lobby.tournaments.queries.standings import Table
from tests.factories import client_of, guest, race, refused
from tests.lobby.factories import now, state_of
from tests.lobby.tournaments.factories import entry_of, pair, running, settings_of, waiting

pytestmark = pytest.mark.django_db


def ended(*players, **settings):
    tournament = running(*players, **settings)
    hosting.end(tournament.host_id, tournament.pk, now())
    return tournament


def run_again(tournament):
    return hosting.run_again(tournament.host_id, tournament.pk, now())


def test_a_lock_keeps_out_only_newcomers(client, ann, bob, cat):
    tournament = running(ann, bob)
    where = tournament.host_id, tournament.pk
    hosting.set_locked(*where, now(), locked=True)
    answer = client.post(tournament.get_absolute_url(), {"do": "join", "own-name": "Back Again"})
    assert (answer.status_code, "takes no new players" in answer.text) == (403, True)
    entering.pause(ann.pk, tournament.pk, now())
    entering.leave(bob.pk, tournament.pk, now())
    for player in ann, bob, tournament.host:
        entering.join(player.pk, tournament.pk, now())
    hosting.set_locked(*where, now(), locked=False)
    entering.join(cat.pk, tournament.pk, now())
    assert [entry.state for entry in tournament.entries.all()] == ["active"] * 4


def test_pupils_are_hidden_however_early_they_join(ann):
    waiting(ann, starts_at=now(20 * 86_400))
    assert hidden_from(None, [ann.pk], now()) == {ann.pk}


@pytest.mark.parametrize("is_stopped", [True, False])
def test_a_game_that_outlasts_its_tournament_is_said_not_to_count(client, ann, bob, is_stopped):
    tournament = running(ann, bob)
    pair(tournament)
    assert not state_of(ann).live_games[0].tournament_is_over
    if is_stopped:
        hosting.end(tournament.host_id, tournament.pk, now())
        assert "No longer counts" in client.get(f"{tournament.get_absolute_url()}games/").text
    (summary,) = read_summaries([Viewer(ann.pk, None)], now(0 if is_stopped else 1801)).values()
    assert summary.state.live_games[0].tournament_is_over


def test_running_it_again_repeats_the_settings_once(ann):
    chosen = {"name": "7B", "variant": "most-boards", "clock": "1+0", "minutes": 20, "public": True}
    tournament = ended(ann, **chosen)
    host, address = client_of(tournament.host), tournament.get_absolute_url()
    assert client_of(ann).post(address, {"do": "again"}).status_code == 403
    answers = [host.post(path, {"do": "again"}).url for path in (address, f"{address}projector/")]
    successor = Tournament.objects.exclude(pk=tournament.pk).get()
    assert answers == [successor.get_absolute_url(), f"{successor.get_absolute_url()}projector/"]
    expected = vars(settings_of(**chosen)) | {"host": tournament.host, "locked": False}
    assert {name: getattr(successor, name) for name in expected} == expected


def test_two_tabs_make_one_successor(ann):
    tournament = ended(ann)
    race(lambda: run_again(tournament), lambda: run_again(tournament))
    assert Tournament.objects.count() == 2


def test_it_can_be_run_again_only_after_its_end_and_again_once_that_is_called_off():
    with refused("too-early"):
        run_again(running())
    tournament = ended()
    first = run_again(tournament).pk
    hosting.cancel(tournament.host_id, first, now())
    assert run_again(tournament).pk != first


def test_its_players_are_led_to_the_next_and_others_only_just_after_the_end(ann, bob):
    tournament = running(ann, bob)
    hosting.remove(tournament.host_id, tournament.pk, entry_of(bob).pk, now())
    hosting.end(tournament.host_id, tournament.pk, now())
    successor = run_again(tournament).pk
    tournament.refresh_from_db()
    viewers = tournament.host_id, ann.pk, bob.pk, guest().pk, None

    def led(seconds_on):
        table = Table(tournament, now(seconds_on))
        return [table.shown_to(viewer, 1).successor == successor for viewer in viewers]

    assert led(0) == [True, True, False, True, True]
    assert led(3601) == [True, True, False, False, False]


def test_whoever_a_lock_kept_out_is_not_led_to_the_next(ann):
    tournament = running(ann)
    where = tournament.host_id, tournament.pk
    hosting.set_locked(*where, now(), locked=True)
    hosting.end(*where, now())
    successor = hosting.run_again(*where, now())
    table = Table(Tournament.objects.get(pk=tournament.pk), now())
    assert [table.shown_to(one, 1).successor for one in (ann.pk, None)] == [successor.pk, None]
