"""Fills a site in proportion to a scale, inside its own `shell`, and prints what the waits name.

What a page shows in full is the same at every scale: the player's friends, room, days games and
opponents. So is what is limited to less than a hundred times a page, such as exercises.
"""

import itertools
import json
from datetime import timedelta

import msgspec
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import connection, transaction

from accounts.models import SignedInBrowser
from games.ai.puzzles import Goal, shipped_puzzles
from games.ai.review import REVIEWER_VERSION, review_game
from games.engine import Move, Position, Variant
from games.models import (
    BestScore,
    Block,
    DaysRating,
    Game,
    LadderRating,
    LearntRating,
    Mode,
    OwnExercise,
    PassedLesson,
    Player,
    PuzzleAttempt,
    PuzzleRating,
    Rating,
    Review,
    SoloRating,
)
from games.models.game import unguessable_id
from games.study.reviews.actions import hand_on_review
from games.study.reviews.digest import digest_of
from games.training.lessons.course import LESSONS
from games.training.puzzles.queries.exercises import daily
from lobby import models as lobby
from lobby.codes import new_code
from lobby.friends.links import friend_link
from lobby.presence.queries.hiding import hidden_from
from tests.accounts.factories import PASSWORD
from tests.factories import bot, online_game, session_key_of
from tests.vectors import GAMES
from tools.bench.seed import NOW, add_accounts, days_ago, finished_game, insert, rng
from tools.bench.waits.seed_classes import add_classes

#: At a scale of 1. There are as many guests as accounts.
ACCOUNTS, OTHERS_GAMES, OWN_GAMES = 100, 1900, 100
ROOMS, TOURNAMENTS, OWN_TOURNAMENTS = 5, 100, 3
OWN_PUZZLES, OWN_DAILIES, OWN_EXERCISE_GAMES = 10, 10, 10
#: At every scale.
CLASS, FRIENDS, STREAK, REVIEWED, PAGE = 30, 20, 5, 50, 20
BOTS, LADDER_GAMES = 30, 1000


def fill(scale):
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -500000")  # in KB: all the indexes
    with transaction.atomic():
        player, rival, *others = add_accounts(ACCOUNTS * scale)
        guests = _add_guests(ACCOUNTS * scale)
        _add_games(player, rival, others, guests, scale)
        facts = _add_reviews(player, rival) | _add_puzzles(player, others + guests, scale)
        _add_standings([player, rival, *others])
        facts |= _add_company(player, rival, others, scale)
        facts |= _add_tournaments(player, others + guests, scale)
        facts |= _add_bots(others)
        facts["hidden_id"] = min(hidden_from(player, others, NOW))
        facts |= add_classes(others[-2::-1], scale)
        facts |= _add_sessions(player, rival, others, scale)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as it would soon have done by itself
    print(json.dumps(facts))


def _add_guests(count):
    first = Player.objects.order_by("pk").last().pk
    names = (f"Guest {number}" for number in range(count))
    insert(
        Player,
        (
            {"name": name, "name_key": name, "name_skeleton": name, "created_at": days_ago()}
            for name in names
        ),
    )
    return list(Player.objects.filter(pk__gt=first).values_list("pk", flat=True))


def _add_games(player, rival, others, guests, scale):
    def own_game(number):
        game = finished_game(player, rival if number % 10 == 1 else rng.choice(others))
        if number % 10 == 0:  # an import, whose side is known
            both = {"x_id": player, "o_id": player, "own_side": "x", "computer_side": ""}
            return game | both | _NOT_ONLINE | {"mode": Mode.IMPORTED, "level": None}
        if game["mode"] == Mode.COMPUTER and number % 3 == 0:
            matched = {"matched": True, "opponent_rating": 900, "solo_change": 0}
            return game | matched | {"solo_rating": rng.randint(800, 900)}
        return game | ({"pace": "days", "time_control": "3d"} if _is_by_days(game) else {})

    def others_game(number):
        game = finished_game(rng.choice(guests if number % 4 else others), rng.choice(others))
        if game["mode"] == Mode.COMPUTER and number % 5 == 0:  # many are given up halfway
            return game | {"moves": game["moves"][:29], **_UNFINISHED}
        return game

    insert(Game, map(own_game, range(OWN_GAMES * scale)))
    insert(Game, map(others_game, range(OTHERS_GAMES * scale)))
    given_up = Game.objects.filter(x=player, mode=Mode.COMPUTER).order_by("pk")[: PAGE + 3 * scale]
    Game.objects.filter(pk__in=given_up).update(moves="e5 e1", **_UNFINISHED)
    one, other = Player.objects.get(pk=player), Player.objects.get(pk=others[0])
    for _ in range(3):
        online_game(one, other, time_control="7d", played="e5 e1")


_UNFINISHED = {"finished_at": None, "result": "", "reason": "", "opening_key": ""}
_NOT_ONLINE = {"rated": False} | dict.fromkeys(
    ["x_rating", "o_rating", "x_rating_change", "o_rating_change"]
)


def _is_by_days(game):
    return game["mode"] == Mode.ONLINE and rng.random() < 0.1


def _add_reviews(player, rival):
    """The latest games have the same moves, so that one real review is true of them all."""
    played = {name: GAMES[0][name] for name in ("variant", "moves", "result", "reason")}
    start = Position(played["variant"])
    moves = list(review_game(start, [*map(Move.parse, played["moves"].split())]))
    own = Game.objects.of(player).exclude(finished_at=None).exclude(mode=Mode.IMPORTED)
    latest = list(own.latest_first().values_list("pk", flat=True)[:REVIEWED])
    Game.objects.filter(pk__in=latest).update(**played)

    whole = msgspec.to_builtins({"moves": moves, "digest": digest_of(moves)})
    current = {"reviewer_version": REVIEWER_VERSION}
    insert(Review, ({"game_id": pk} for pk in latest), **current, **whole)
    # The rest would take gigabytes with their moves, and no wait opens them.
    rest = Game.objects.filter(review=None, result="x").values_list("pk", flat=True)
    insert(Review, ({"game_id": pk} for pk in rest), **current, digest=whole["digest"])
    for game in Game.objects.filter(pk__in=latest).latest_first()[:OWN_EXERCISE_GAMES]:
        hand_on_review(game, NOW)
    seats = Game.objects.filter(result="o", x__isnull=False).exclude(x=player).exclude(o=player)
    insert(
        OwnExercise,
        ({"game_id": pk, "player_id": x} for pk, x in seats.values_list("pk", "x")),
        ply=10,
        due_at=NOW,
    )
    reviewed = own.filter(pk__in=latest).latest_first()
    return {
        "player_id": player,
        "rival_id": rival,
        "reviewed_game": reviewed.filter(mode=Mode.COMPUTER)[0].pk,
        "online_game": reviewed.filter(mode=Mode.ONLINE)[0].pk,
        "exercise": str(OwnExercise.objects.filter(player=player).order_by("ply")[0]),
        "early_bookmark": _bookmark(own.latest_first().reverse()[25]),
    }


def _bookmark(game):
    return f"{game.played_at:%Y-%m-%dT%H:%M:%S.%f}%2B00:00_{game.pk}"


def _add_puzzles(player, others, scale):
    puzzles = shipped_puzzles()
    # Those that the waits will try are left for them.
    fresh = [one for one in puzzles.values() if one.goal is Goal.WIN and one.length == 2][:100]
    keys = sorted(puzzles.keys() - {one.id for one in fresh})
    solved = {"score": 1, "solved_at": NOW, "started_at": NOW}
    tried = [(player, key) for key in keys[: OWN_PUZZLES * scale]]
    tried += [(one, key) for one in others for key in rng.sample(keys, 5)]
    insert(PuzzleAttempt, ({"player_id": one, "puzzle": key} for one, key in tried), **solved)
    # Every week before the present streak has a gap.
    backs = [back + back // STREAK + 1 for back in range(OWN_DAILIES * scale)]
    days = [NOW - timedelta(days=back) for back in backs]
    insert(
        PuzzleAttempt,
        (
            {"puzzle": daily(at.date()).key, "solved_at": at}
            | dict.fromkeys(["streak_day", "solved_day"], at.date())
            for at in days
        ),
        player_id=player,
        score=1,
        started_at=NOW,
    )
    insert(PuzzleRating, ({"player_id": one} for one in [player, *others]), deviation=80)
    learnt = {"rating": 1000, "deviation": 100, "earlier_rating": 1000, "changed_on": NOW.date()}
    insert(LearntRating, ({"puzzle": key} for key in keys[: 15 * scale]), **learnt)
    lesson = next(iter(LESSONS.values()))
    insert(PassedLesson, ({"player_id": one} for one in others), lesson=lesson.slug, passed_at=NOW)
    answers = [
        next(move for move, objection in lesson.objections(step).items() if not objection)
        for step in lesson.steps
    ]
    return {
        "puzzle": fresh[0].id,
        "day": str(NOW.date()),
        "fresh_puzzles": [one.id for one in fresh],
        "theme": next(one.themes[0] for one in fresh if one.themes),
        "lesson": lesson.slug,
        "lesson_answers": " ".join(answers),
    }


def _add_standings(accounts):
    """The player is in the middle of each leaderboard."""
    player, game = accounts[0], Game.objects.filter(mode=Mode.ONLINE).first()
    insert(
        DaysRating,
        ({"player_id": one, "rating": rng.gauss(1500, 200)} for one in accounts),
        deviation=70,
        opponents=10,
        played_at=NOW,
    )
    insert(SoloRating, ({"player_id": one} for one in accounts), rating=900, peak=900, games=30)
    insert(
        BestScore,
        (
            {"player_id": one, "level": level, "moves": rng.randint(12, 32), "set_at": days_ago()}
            for one in accounts
            for level in (1, 2, 3)
        ),
        variant="standard",
        game_id=game.pk,
    )
    BestScore.objects.filter(player=player).update(moves=22)
    for ratings in Rating, DaysRating:
        ratings.objects.filter(player=player).update(rating=1500)


def _add_company(player, rival, others, scale):
    """Friends, blocks, rooms, chat, challenges and reports."""
    pairs = [(player, one) for one in others[:FRIENDS]]
    pairs += [pair for gap in (1, 2, 3) for pair in zip(others, others[gap:], strict=False)]
    insert(
        lobby.Friendship,
        ({"asker_id": one, "asked_id": other} for one, other in pairs),
        asked_at=NOW,
        agreed_at=NOW,
    )
    blocks = zip(others[::10], others[5::10], strict=False)
    insert(Block, ({"player_id": one, "target_id": other} for one, other in blocks), kind="mute")

    rest = others[CLASS:]
    classes = [[player, rival, *others[: CLASS - 2]]]
    classes += [rest[start : start + 10] for start in range(0, 10 * ROOMS * scale, 10)]
    rooms = lobby.Room.objects.bulk_create(
        lobby.Room(code=code, host_id=members[0], created_at=NOW, closed=number % 2)
        for number, (members, code) in enumerate(zip(classes, _unlike_codes(), strict=False))
    )
    seats = [(room.pk, one) for room, ids in zip(rooms, classes, strict=True) for one in ids]
    insert(lobby.Membership, ({"room_id": r, "player_id": p} for r, p in seats), joined_at=NOW)
    said = {"text": "Good game", "sent_at": NOW}
    insert(lobby.ChatLine, ({"room_id": r, "author_id": p} for r, p in seats * 3), **said)
    # Chats and challenges are kept for a week.
    recent = Game.objects.filter(mode=Mode.ONLINE, finished_at__gt=NOW - timedelta(days=6))
    met = list(recent.values_list("pk", "x", "o", "finished_at"))
    insert(lobby.ChatLine, ({"game_id": pk, "author_id": x} for pk, x, *_ in met), **said)
    insert(
        lobby.PastLine,
        ({"id": -n, "chat": r, "author_id": p} for n, (r, p) in enumerate(seats * 3, start=1)),
        removed_at=NOW,
        **said,
    )
    insert(
        lobby.Challenge,
        (
            {"id": unguessable_id(), "game_id": pk, "challenger_id": x, "opponent_id": o}
            | {"created_at": at, "ends_at": at}
            for pk, x, o, at in met
        ),
        kind="direct",
        outcome="accepted",
        stored_terms={},
    )
    Player.objects.filter(pk=player).update(
        sought_game_at=NOW, shows_games=True, shows_achievements=True
    )
    insert(
        lobby.Report,
        (
            {"reporter_id": one, "reported_id": other, "created_at": days_ago(), "handled": n > 3}
            for n, (one, other) in enumerate(pairs[FRIENDS:][: ACCOUNTS * scale])
        ),
        reported_name="Someone",
        reason="name",
    )
    return {
        "room": rooms[0].pk,
        "friend_link": friend_link(rival),
        "stranger_id": others[-1],
        "report": lobby.Report.objects.first().pk,
    }


def _unlike_codes():
    """Among thousands of random ones, two may well be the same."""
    used = set()
    for code in iter(new_code, None):
        if code not in used:
            used.add(code)
            yield code


def _add_tournaments(player, others, scale):
    """All are over. Each had ten entrants, but for the player's latest, which had a class."""
    ends = sorted(days_ago() - timedelta(hours=1) for _ in range(TOURNAMENTS * scale))[::-1]
    held = lobby.Tournament.objects.bulk_create(
        lobby.Tournament(
            code=code, host_id=rng.choice(others), created_at=at, starts_at=at, ends_at=at
        )
        for at, code in zip(ends, _unlike_codes(), strict=False)
    )
    own = held[:: TOURNAMENTS // CLASS][: max(CLASS, OWN_TOURNAMENTS * scale)]
    entries = [(one.pk, player) for one in own]
    entries += [(one.pk, entrant) for one in held[1:] for entrant in rng.sample(others, 9)]
    entries += [(held[0].pk, entrant) for entrant in others[: CLASS - 1]]
    insert(
        lobby.Entry,
        ({"tournament_id": one, "player_id": pk, "name": f"Pupil {pk}"} for one, pk in entries),
        joined_at=NOW,
        scored_at=NOW,
        precedence=1,
    )
    rows = list(lobby.Entry.objects.order_by("tournament").values_list("tournament", "pk"))
    games = Game.objects.filter(mode=Mode.ONLINE).values_list("pk", flat=True)
    pairs = (pair for pair in itertools.pairwise(rows) if pair[0][0] == pair[1][0])
    insert(
        lobby.Pairing,
        (
            {"tournament_id": tournament, "x_id": x, "o_id": o, "game_id": game}
            for ((tournament, x), (_, o)), game in zip(pairs, games, strict=False)
        ),
        is_over=True,
        result="x",
    )
    return {"tournament": held[0].pk, "entry": held[0].entries.get(player=player).pk}


def _add_bots(owners):
    """The first has as many ladder games as a bot keeps."""
    first, *rivals = (
        bot(f"Bot {one.pk}", one).pk for one in Player.objects.filter(pk__in=owners[:BOTS])
    )
    for variant in Variant:
        ratings = ({"player_id": one, "rating": rng.gauss(1500, 200)} for one in [first, *rivals])
        insert(LadderRating, ratings, variant=variant, deviation=70, played_at=NOW)
    on_ladder = {"mode": Mode.ONLINE, "rated": False, "is_ladder": True, "with_bot": True}
    on_ladder |= {"time_control": "1+1", "computer_side": "", "level": None, "opening_key": ""}

    def game(number):
        seats = [first, rng.choice(rivals)][:: 1 if number % 2 else -1]
        return finished_game(*seats) | on_ladder | {"x_id": seats[0], "o_id": seats[1]}

    insert(Game, map(game, range(LADDER_GAMES)))
    return {"bot_id": first, "ladder_game": Game.objects.filter(x=first).first().pk}


def _add_sessions(player, rival, others, scale):
    users = dict(Player.objects.accounts().values_list("pk", "user"))
    browsers = {f"{one:032}": users[one] for one in others}
    year = NOW + timedelta(days=365)
    insert(Session, ({"session_key": key} for key in browsers), session_data="", expire_date=year)
    insert(SignedInBrowser, ({"session_id": key, "user_id": pk} for key, pk in browsers.items()))

    moderator = Player.objects.create(name="Moderator", user=User.objects.create_superuser("mod"))
    insert(
        LogEntry,
        ({"action_time": days_ago()} for _ in range(ACCOUNTS * scale)),
        user_id=moderator.user_id,
        action_flag=CHANGE,
        object_repr="Someone",
    )
    user = User.objects.get(player=player)
    user.set_password(PASSWORD)
    user.save()
    people = {"player": player, "rival": rival, "moderator": moderator.pk}
    sessions = {name: session_key_of(Player.objects.get(pk=pk)) for name, pk in people.items()}
    return {"sessions": sessions, "username": user.username, "password": PASSWORD}
