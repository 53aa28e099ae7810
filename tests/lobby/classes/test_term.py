"""A class's tournaments, their call, and the table that they add up to."""

import csv
import io
import random
from collections import Counter
from functools import partial

import pytest

from games.engine import Mark
from games.models import Game, Player
from lobby.chat.actions import say
from lobby.classes.actions import classes, pupils
from lobby.classes.queries.term import term_table
from lobby.models import Entry, Tournament
from lobby.rooms.actions import rooms
from lobby.templatetags.lobby import is_waiting
from lobby.tournaments.actions import entering, hosting
from tests.accounts.factories import account
from tests.factories import client_of, guest, race, refused
from tests.lobby.classes.factories import admit, class_of, class_tournament
from tests.lobby.factories import now, state_of
from tests.lobby.tournaments.factories import (
    draw,
    entry_of,
    pair,
    settings_of,
    sit_down,
    standings,
    waiting,
    win,
)

pytestmark = pytest.mark.django_db


def one_game(room, winner, loser):
    tournament = class_tournament(room, winner, loser)
    win(*pair(tournament), winner)
    hosting.end(room.host_id, tournament.pk, now())
    return tournament


def table(room):
    return [(row.rank, row.name, row.points) for row in term_table(room)]


def test_one_tap_starts_it_like_the_last_and_a_second_starts_no_other():
    room = class_of("Ann")
    teacher = client_of(room.host)
    options = {"do": "start", "clock": "2+1", "variant": "most-boards", "minutes": "15"}
    assert len({teacher.post(room.url, options).url for _tap in range(2)}) == 1
    hosting.end(room.host_id, Tournament.objects.get().pk, now())
    teacher.post(room.url, {"do": "start"})
    assert [
        (one.name, one.clock, one.variant, one.minutes, one.public, one.phase_at(now()))
        for one in room.tournaments.order_by("created_at")
    ] == [("5B", "2+1", "most-boards", 15, False, phase) for phase in ("over", "running")]


@pytest.mark.django_db(transaction=True)
def test_two_tabs_start_one():
    room = class_of()
    race(*[lambda: classes.start_tournament(room.host_id, room.code, settings_of(), now())] * 2)
    assert Tournament.objects.count() == 1


def test_bad_options_start_nothing():
    room = class_of()
    options = {"do": "start", "clock": "2+1", "variant": "standard", "minutes": "999"}
    answer = client_of(room.host).post(room.url, options)
    assert (answer.status_code, 'value="999"' in answer.text) == (400, True)
    assert not Tournament.objects.exists()


def test_it_calls_each_member_until_they_answer_or_it_ends():
    room = class_of("Ann", "Bob")
    (ann, bob), member = room.pupils, admit(room, guest())
    rooms.step_out(member.pk, room.code, now())
    everyone = [ann, bob, member, room.host, *class_of("Cy").pupils]

    def called():
        return [bool(state_of(one).class_calls) for one in everyone]

    member.refresh_from_db()
    assert (any(called()), is_waiting(ann), is_waiting(member)) == (False, True, False)
    tournament = class_tournament(room)
    assert (called(), is_waiting(member)) == ([True, True, True, False, False], True)
    client_of(ann).post(tournament.get_absolute_url(), {"do": "join"})
    assert called() == [False, True, True, False, False]
    ann.entries.update(state=Entry.State.MISSED)
    assert called()[0]
    hosting.end(room.host_id, tournament.pk, now())
    assert not any(called())


def test_the_table_equals_a_recount_of_the_games():
    room, dice = class_of(*"ABCDE"), random.Random(1)
    players = [*room.pupils, admit(room, account("Member"))]
    for _week in range(2):
        tournament = class_tournament(room, *dice.sample(players, 5))
        for round_number in range(1, 3):
            for game in pair(tournament, round_number * 60):
                sit_down(game, game.x, game.o)
                winner = dice.choice([game.x, game.o, None])
                win(game, winner) if winner else draw(game)
        hosting.end(room.host_id, tournament.pk, now())
    points = Counter()
    for game in Game.objects.all():
        for side in "x", "o":
            points[getattr(game, side).name] += {side: 2, "draw": 1}.get(game.result, 0)
    rows = term_table(room)
    assert ({row.name: row.points for row in rows}, points.total()) == (dict(points), 16)
    assert [row.points for row in rows] == sorted(points.values(), reverse=True)
    assert all(row.points == 2 * row.wins + row.draws for row in rows)


def test_equals_share_a_place_and_other_tournaments_do_not_count():
    room = class_of("Ann", "Bob", "Cy")
    ann, bob, cy = room.pupils
    one_game(room, ann, cy)
    one_game(room, bob, cy)
    other = class_of("Di", "Ed", teacher=room.host, name="6A")
    one_game(other, *other.pupils)
    assert table(room) == [(1, "Ann", 2), (1, "Bob", 2), (3, "Cy", 0)]


def test_a_corrected_name_reaches_the_table_the_old_results_and_the_csv():
    room = class_of("Ann", "Bob")
    ann, bob = room.pupils
    tournament = one_game(room, ann, bob)
    one_game(room, ann, bob)
    pupils.rename_pupil(room.host_id, room.code, ann.pk, "=Anna", now())
    teacher = client_of(room.host)
    text = teacher.get(f"{room.url}table.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["Place", "Player", "Points", "Won", "Drawn", "Lost", "Tournaments"],
        ["1", "'=Anna", "4", "2", "0", "0", "2"],
        ["2", "Bob", "0", "0", "0", "2", "2"],
    ]
    assert "=Anna" in teacher.get(tournament.get_absolute_url()).text


def test_one_who_left_keeps_their_row_under_the_name_that_the_class_knew():
    room = class_of("Ann")
    member = admit(room, guest("Max"))
    one_game(room, member, *room.pupils)
    rooms.leave_room(member.pk, room.code)
    client_of(member).post("/accounts/", {"name": "Someone Else"})
    assert table(room) == [(1, "Max", 2), (2, "Ann", 0)]


def test_a_deleted_pupil_goes_and_their_opponent_keeps_the_points():
    room = class_of("Ann", "Bob")
    ann, bob = room.pupils
    one_game(room, ann, bob)
    pupils.delete_pupil(room.host_id, room.code, bob.pk, now())
    assert table(room) == [(1, "Ann", 2)]


def test_a_member_who_has_stepped_out_still_plays_in_it():
    room = class_of("Ann")
    tournament = class_tournament(room, *room.pupils)
    class_tournament(room, room.host)
    assert len(pair(tournament)) == 1


def test_run_it_again_starts_the_next_and_leads_the_class_to_it():
    room = class_of("Ann", "Bob")
    ended = one_game(room, *room.pupils)
    teacher = client_of(room.host)
    assert f'action="{room.url}"' in teacher.get(ended.get_absolute_url()).text
    assert teacher.post(ended.get_absolute_url(), {"do": "again"}).status_code == 403
    answer = teacher.post(room.url, {"do": "start", "projected": ""})
    ended.refresh_from_db()
    assert (answer.url, ended.successor.room) == (
        f"/tournaments/{ended.successor_id}/projector/",
        room,
    )


def test_a_pupil_has_their_cards_name_whatever_they_type_or_the_host_corrects():
    room = class_of("Ann", "Bob")
    (ann, bob), tournament = room.pupils, class_tournament(room)
    for action in "join", "rename":
        client_of(ann).post(tournament.get_absolute_url(), {"do": action, "own-name": "Rude"})
    assert entry_of(ann).name == "Ann"
    (game,) = pair(class_tournament(room, ann, bob))
    with refused("name-taken"):
        hosting.rename_entrant(room.host_id, tournament.pk, entry_of(ann).pk, "bob", now())
    hosting.rename_entrant(room.host_id, tournament.pk, entry_of(ann).pk, "Anna", now())
    game = Game.objects.get(pk=game.pk)
    assert {game.name_of(side) for side in Mark} == {"Anna", "Bob"}
    assert (Player.objects.get(pk=ann.pk).name, entry_of(ann).name) == ("Anna", "Anna")


def test_a_pupils_name_is_taken_in_their_class_and_nowhere_else():
    room = class_of()
    member, outsider = admit(room, account("Sam")), guest()
    (sam,) = pupils.add_pupils(room.host_id, room.code, ["Sam"], now()).pupils
    (other_sam,) = class_of("Sam", teacher=room.host, name="6A").pupils
    assert standings(class_tournament(room, sam, member)) == [("Sam", 0), ("Sam (2)", 0)]
    assert standings(class_tournament(other_sam.memberships.get().room, other_sam)) == [("Sam", 0)]
    open_to_all = waiting(host=room.host)
    entering.join(outsider.pk, open_to_all.pk, now(), "Sam")
    assert standings(open_to_all) == [("Sam", 0)]


def test_a_member_gives_way_in_the_table_to_a_later_pupil_of_their_name():
    room = class_of("Ann")
    one_game(room, admit(room, account("Sam")), *room.pupils)
    (sam,) = pupils.add_pupils(room.host_id, room.code, ["Sam"], now()).pupils
    one_game(room, *room.pupils, sam)
    assert table(room) == [(1, "Ann", 2), (1, "Sam (2)", 2), (3, "Sam", 0)]


@pytest.mark.django_db(transaction=True)
def test_starting_while_the_class_chats():
    room = class_of("Ann", "Bob", "Cy")
    chatter = [partial(say, pupil.pk, room.code, "Oops", now()) for pupil in room.pupils]
    race(partial(class_tournament, room), *chatter)
    assert (Tournament.objects.count(), room.lines.count()) == (1, 3)
