from datetime import timedelta

import pytest

from games.ai.puzzles import shipped_puzzles
from games.models import PuzzleAttempt
from games.play.actions.finish import resign
from games.training.lessons.actions import pass_lesson
from lobby.classes.actions import classes
from lobby.classes.queries.classes import cards_of
from lobby.classes.queries.progress import progress_of
from lobby.classes.tasks import TASKS, this_weeks_task
from tests.accounts.factories import account, finished_computer_game, won_online
from tests.factories import client_of, computer_game, refused, same_device_game
from tests.lobby.classes.factories import admit, class_of
from tests.lobby.factories import now
from tests.vectors import SHORTEST_WIN

pytestmark = pytest.mark.django_db


def progress(room):
    room.refresh_from_db()
    return {row.pupil.name: row for row in progress_of(room, list(cards_of(room)))}


def solve(pupil, theme, count, *, skip=0, has_theme=True, **fields):
    keys = [key for key, one in shipped_puzzles().items() if (theme in one.themes) == has_theme]
    for key in keys[skip : skip + count]:
        moments = {"started_at": now(), "solved_at": now()}
        PuzzleAttempt.objects.create(player=pupil, puzzle=f"theme:{key}", **moments | fields)


def test_the_teacher_sees_each_cards_lessons_puzzles_opponents_and_games():
    room = class_of("Ann", "Bob")
    ann, bob = room.pupils
    pass_lesson(ann, "sending", now())
    solve(ann, "block", 2)
    solve(ann, "block", 1, skip=2, solved_at=None)
    finished = finished_computer_game(ann, SHORTEST_WIN)
    resign(same_device_game(ann, played="e5 e1").pk, now(), ann.pk)
    won_online(bob, ann)
    computer_game(ann, played="e5")
    counts = {
        name: (len(row.lessons), row.puzzles, len(row.beaten), row.games)
        for name, row in progress(room).items()
    }
    assert counts == {"Ann": (1, 2, 1, 3), "Bob": (0, 0, 0, 1)}
    page = client_of(room.host).get(f"{room.url}pupils/{ann.pk}/").text
    assert ("Send your opponent" in page, finished.pk in page) == (True, True)
    assert "/delete/" not in page


def test_nothing_is_shown_of_a_member_without_a_card():
    room = class_of("Ann")
    member = admit(room, account("Member"))
    own = finished_computer_game(member, SHORTEST_WIN)
    teacher = client_of(room.host)
    assert list(progress(room)) == ["Ann"]
    assert teacher.get(f"{room.url}pupils/{member.pk}/").status_code == 404
    for page in "", "pupils/", "cards/", "settings/":
        assert own.pk not in teacher.get(room.url + page).text
    assert "nothing else of yours" in client_of(member).get(room.url).text


def test_a_pupil_is_told_what_the_teacher_sees_before_and_after_signing_in(client):
    room = class_of("Ann")
    tablet = client_of(room.pupils[0])
    for page in client.get("/card/"), tablet.get(room.url), tablet.get("/accounts/"):
        assert "Your teacher can see your lessons" in page.text


def test_a_lesson_as_the_task():
    room = class_of("Ann", "Bob")
    ann, _bob = room.pupils
    client_of(room.host).post(room.url, {"do": "task", "task": "lesson:sending"})
    assert "/learn/?lesson=sending" in client_of(ann).get(room.url).text
    pass_lesson(ann, "sending", now())
    assert "You have done it" in client_of(ann).get(room.url).text
    assert [row.task for row in progress(room).values()] == [1, 0]


def test_a_theme_counts_its_own_puzzles_solved_since_it_was_set():
    room = class_of("Ann", "Bob")
    ann, bob = room.pupils
    solve(ann, "block", 1)
    classes.set_task(room.host_id, room.code, "theme:block", now())
    solve(ann, "block", 2, skip=1)
    solve(ann, "block", 1, skip=3, revealed=True)
    solve(ann, "block", 1, has_theme=False)
    solve(bob, "block", 7)
    classes.set_task(room.host_id, room.code, "theme:block", now())
    assert [row.task for row in progress(room).values()] == [2, 5]


def test_a_task_lasts_a_week_or_until_it_is_taken_away():
    room = class_of()
    classes.set_task(room.host_id, room.code, "theme:block", now())
    room.refresh_from_db()
    shown = [this_weeks_task(room, now() + timedelta(days=days)) for days in (7, 9)]
    assert shown == [TASKS["theme:block"], None]
    with refused("bad-options"):
        classes.set_task(room.host_id, room.code, "theme:none", now())
    classes.set_task(room.host_id, room.code, "", now())
    room.refresh_from_db()
    assert this_weeks_task(room, now()) is None


def test_every_task_opens(client):
    assert {
        client.get(one.get_absolute_url(), follow=True).status_code for one in TASKS.values()
    } == {200}


def test_the_list_takes_no_more_queries_for_more_pupils(django_assert_max_num_queries):
    room = class_of(*(f"Pupil {number}" for number in range(30)))
    teacher = client_of(room.host)
    teacher.get(room.url)
    with django_assert_max_num_queries(20):
        teacher.get(f"{room.url}pupils/")
