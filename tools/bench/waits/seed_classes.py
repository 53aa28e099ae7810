"""The classes of the seeded site. One has 40 pupils, whose past grows with the scale."""

from datetime import timedelta

from games.ai.puzzles import shipped_puzzles
from games.models import Game, Player, PuzzleAttempt
from lobby import models as lobby
from lobby.codes import CARD_LENGTH, new_code
from lobby.models.chat import ChatMode
from tests.factories import session_key_of
from tools.bench.seed import NOW, days_ago, finished_game, insert, rng

PUPILS = 40
#: At a scale of 1. The first three are each pupil's, beside the page of games that all have.
GAMES, PUZZLES, TOURNAMENTS, OTHER_CLASSES = 3, 3, 3, 1
PAGE_OF_GAMES, PAGE_OF_TOURNAMENTS = 20, 30


def add_classes(teacher_ids, scale):
    teacher, *others = teacher_ids
    for other in others[: OTHER_CLASSES * scale]:
        _add_class(other, 10)
    room, pupils = _add_class(teacher, PUPILS)
    played = pupils * max(PAGE_OF_GAMES, GAMES * scale)
    casual = dict.fromkeys(["x_rating", "o_rating", "x_rating_change", "o_rating_change"])
    casual["rated"] = False
    insert(
        Game,
        (
            finished_game(one, rng.choice([pk for pk in pupils if pk != one])) | casual
            for one in played
        ),
    )
    keys = list(shipped_puzzles())[: PUZZLES * scale]
    attempts = (
        {"player_id": one, "puzzle": key, "solved_at": days_ago()} for one in pupils for key in keys
    )
    insert(PuzzleAttempt, attempts, score=1, started_at=NOW)
    ends = [
        days_ago() - timedelta(hours=1)
        for _ in range(max(PAGE_OF_TOURNAMENTS, TOURNAMENTS * scale))
    ]
    held = lobby.Tournament.objects.bulk_create(
        lobby.Tournament(
            room=room,
            host_id=teacher,
            code=f"A{number:05}",
            created_at=at,
            starts_at=at,
            ends_at=at,
        )
        for number, at in enumerate(ends)
    )
    insert(
        lobby.Entry,
        (
            {
                "tournament_id": one.pk,
                "player_id": pk,
                "name": f"Pupil {pk}",
                "points": rng.randrange(9),
            }
            for one in held
            for pk in pupils
        ),
        has_played=True,
        joined_at=NOW,
        scored_at=NOW,
        precedence=1,
    )
    return {
        "class_code": room.code,
        "pupil_id": pupils[0],
        "cards": list(room.memberships.with_cards().values_list("card", flat=True)),
        "teachers_session": session_key_of(room.host),
    }


def _add_class(teacher_id, size):
    room = lobby.Room.objects.create(
        code=f"A{teacher_id:05}",
        host_id=teacher_id,
        created_at=NOW,
        name="5B",
        closed=True,
        locked=True,
        chat=ChatMode.PRESETS,
        task="theme:block",
        task_set_at=NOW - timedelta(days=6),
    )
    room.memberships.create(player_id=teacher_id, joined_at=NOW, stepped_out=True)
    pupils = [Player.objects.create(name=f"Pupil {n}", is_pupil=True).pk for n in range(size)]
    cards = ({"player_id": one, "card": new_code(CARD_LENGTH)} for one in pupils)
    insert(lobby.Membership, cards, room_id=room.pk, joined_at=NOW)
    return room, pupils
