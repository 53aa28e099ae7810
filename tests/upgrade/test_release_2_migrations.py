"""Rows that the second release allowed, and that its recorded data has none of."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import Game, Player, Review, SoloRating
from games.play.actions.finish import resign
from games.play.awaiting import awaiting
from games.players.actions.naming import lock_and_rename
from games.results.queries.opponents import beaten_by
from lobby.models import HostLink, Tournament
from lobby.presence.queries.circles import circles_of
from tests.lobby.factories import now as moment
from tests.lobby.tournaments.factories import standings
from tests.upgrade.releases import RELEASE_2
from tests.vectors import GAMES

#: Whether an unfinished game against Match me still counts, by the state that it was in.
COUNTS = {"": True, "open": True, "staked": True, "left": False, "copy": False}
CASES = []


def case(function):
    """It stores its rows, yields while the site is upgraded, and then checks them."""
    CASES.append(function)
    return function


def test_every_case_is_brought_forward(transactional_db):
    """They share one upgrade, since each takes seconds."""
    try:
        MigrationExecutor(connection).migrate(RELEASE_2.migrations)
        loader = MigrationExecutor(connection).loader
        model = loader.project_state(list(loader.applied_migrations)).apps.get_model
        stored = [one(model) for one in CASES]
        for one in stored:
            next(one)
    finally:
        call_command("migrate", verbosity=0)
    for one in stored:
        with pytest.raises(StopIteration):
            next(one)


@case
def a_game_against_match_me_that_has_cost_a_loss_does_not_count_again(model):
    now, games = timezone.now(), {}
    for state in COUNTS:
        player = model("games.Player").objects.create(name="Quiet Otter")
        model("games.SoloRating").objects.create(player=player, rating=640, games=3, peak=700)
        games[state] = model("games.Game").objects.create(
            mode="computer",
            variant="standard",
            level=2,
            matched=True,
            opponent_rating=690,
            solo_state=state,
            computer_side="o",
            x=player,
            created_at=now,
            turn_started_at=now,
        )
    yield
    assert set(SoloRating.objects.values_list("rating", "games")) == {(640, 3)}
    for state, game in games.items():
        resign(game.pk, now, game.x_id)
        assert (SoloRating.objects.get(player=game.x_id).rating < 640) is COUNTS[state], state


@case
def levels_that_were_beaten_with_no_help_are_marked(model):
    now = timezone.now()
    #: Each game's level, the player's side, the result, and its other fields.
    games = [
        *[(1, "x", "x", {})] * 2,
        (1, "o", "o", {}),
        (2, "x", "x", {"assisted": True}),
        (2, "x", "x", {"matched": True}),
        (3, "o", "o", {"replied_on_device": True}),
        (4, "x", "o", {}),
        (5, "x", "draw", {}),
    ]
    player = model("games.Player").objects.create(name="Quiet Otter")
    for level, side, result, fields in games:
        model("games.Game").objects.create(
            mode="computer",
            variant="standard",
            level=level,
            computer_side="o" if side == "x" else "x",
            result=result,
            reason="line",
            **dict.fromkeys(["created_at", "turn_started_at", "finished_at"], now),
            **{side: player, **fields},
        )
    yield
    assert [one.key for one in beaten_by(Player.objects.get(pk=player.pk))] == ["snail", "owl"]


@case
def old_games_learn_whose_their_moves_are(model):
    moves, now = GAMES[0]["moves"].split(), timezone.now()
    solo = {"mode": "computer", "assisted": True, "computer_side": "o", "o": None}
    #: Each game's plies and fields, and then its given plies, own side and exercises.
    cases = {
        "first": (10, {"mode": "same-device"}, (0, "both", [0, 1, 2, 3])),
        "hinted": (4, solo | {"version": 5}, (0, "", [0, 1, 2, 3])),
        "fromALink": (4, solo | {"version": 2}, (2, "", [2, 3])),
        "uploaded": (12, solo | {"upload_revision": 1}, (10, "", [])),
        "vsComputer": (4, {"tags": {"X": "Computer, level 3", "O": "Old Name"}}, (0, "o", [1, 3])),
        "byName": (4, {"tags": {"X": "Quiet Otter", "O": "Jo"}}, (0, "x", [0, 2])),
        "tried": (4, {"tags": {"X": "Quiet Otter", "O": "Jo"}}, (0, "x", [0, 1, 2, 3])),
    }
    player = model("games.Player").objects.create(name="Quiet Otter")
    for number, (name, (plies, fields, _)) in enumerate(cases.items()):
        game = model("games.Game").objects.create(
            id=name,
            variant="standard",
            moves=" ".join(moves[:plies]),
            created_at=now + timedelta(minutes=number),
            turn_started_at=now,
            **{"mode": "imported", "x": player, "o": player} | fields,
        )
        for ply in range(4):
            score = 0 if name == "tried" else None
            game.exercises.create(player=player, ply=ply, due_at=now, score=score)
    yield
    for game in Game.objects.filter(pk__in=cases):
        plies = sorted(game.exercises.values_list("ply", flat=True))
        assert (game.given_plies, game.own_side, plies) == cases[game.pk][2], game.pk


@case
def what_awaited_a_player_still_does(model):
    now = timezone.now()
    ann, bob, cat = (
        model("games.Player").objects.create(name=name, plays_by_days=name != "Cat")
        for name in ("Ann", "Bob", "Cat")
    )
    model("games.Game").objects.create(
        mode="online",
        variant="standard",
        pace="days",
        time_control="3d",
        x=ann,
        o=bob,
        result="x",
        reason="time",
        **dict.fromkeys(["created_at", "turn_started_at", "finished_at", "o_away_since"], now),
        x_away_since=now + timedelta(minutes=1),
    )
    for outcome in "", "cancelled":
        model("lobby.Challenge").objects.create(
            kind="direct",
            pace="days",
            stored_terms={"clock": "3d"},
            challenger=ann,
            opponent=cat,
            outcome=outcome,
            score=[0, 0, 0],
            created_at=now,
            ends_at=now + timedelta(days=7),
        )
    yield
    lists = {
        one.name: awaiting(one, now).items for one in Player.objects.filter(plays_by_days=True)
    }
    assert {name: [str(item.headline) for item in items] for name, items in lists.items()} == {
        "Ann": [],
        "Bob": ["You lost against Ann"],
        "Cat": ["Ann challenges you"],
    }


@case
def a_review_that_was_under_way_starts_again_and_a_whole_one_is_kept(model):
    now = timezone.now()
    for digest in {}, {"digest": {"x": {}}}:
        game = model("games.Game").objects.create(
            mode="imported", variant="standard", created_at=now, turn_started_at=now
        )
        model("games.Review").objects.create(
            game=game, moves=["first"], leased_until=now, requested_at=now, **digest
        )
    yield
    queued = Review.objects.filter(requested_at=now)
    assert {bool(one.digest): one.moves for one in queued} == {False: [], True: ["first"]}


@case
def old_games_count_in_the_opening_explorer_as_new_ones_do(model):
    now = timezone.now()
    played = {name: GAMES[0][name] for name in ("variant", "moves", "result", "reason")}
    times = dict.fromkeys(["created_at", "turn_started_at", "finished_at"], now)
    cases = {"whole": {}, "short": {"moves": "e9"}, "noResult": {"result": ""}}
    for name, fields in cases.items():
        model("games.Game").objects.create(id=name, mode="online", **played | times | fields)
    yield
    anew = Game(**played)
    anew.set_opening_key()
    keys = dict(Game.objects.filter(pk__in=cases).values_list("pk", "opening_key"))
    assert keys == {"whole": anew.opening_key, "short": "e1", "noResult": ""}
    assert len(anew.opening_key) == 40


@case
def the_circle_joined_last_holds_and_final_places_stay(model):
    idle, loser = (model("games.Player").objects.create(name=one) for one in ("Idle", "Loser"))
    room = model("lobby.Room").objects.create(created_at=moment(), host=idle, closed=True)
    for player, seconds in (idle, 0), (loser, -9000):
        room.memberships.create(player=player, joined_at=moment(seconds))
    over, running = (
        model("lobby.Tournament").objects.create(
            created_at=moment(), starts_at=moment(-7200), ends_at=moment(seconds)
        )
        for seconds in (-3600, 3600)
    )
    for tournament in over, running:
        for losses, player in enumerate([idle, loser]):
            times = dict.fromkeys(["joined_at", "scored_at"], moment(losses - 7200))
            tournament.entries.create(player=player, losses=losses, **times)
    yield
    circles = circles_of([idle.pk, loser.pk], moment())
    assert circles == {idle.pk: {room.code}, loser.pk: {running.pk}}
    assert standings(Tournament.objects.get(pk=over.pk)) == [("Idle", 0), ("Loser", 0)]
    assert standings(Tournament.objects.get(pk=running.pk)) == [("Loser", 0), ("Idle", 0)]


@case
def results_keep_the_names_that_they_showed_and_their_host_gets_a_link(model):
    now, names = timezone.now(), ("Teacher", "Sam", "Sam", "Bob")
    host, *pupils = (model("games.Player").objects.create(name=name) for name in names)
    room = model("lobby.Room").objects.create(host=host, created_at=now)
    room.memberships.create(player=pupils[2], joined_at=now, alias="Robert")
    held = model("lobby.Tournament").objects.create(
        host=host, created_at=now, starts_at=now, ends_at=now
    )
    x, o, _ = (held.entries.create(player=one, joined_at=now, scored_at=now) for one in pupils)
    game = model("games.Game").objects.create(
        mode="online",
        variant="standard",
        x=pupils[0],
        o=pupils[1],
        created_at=now,
        turn_started_at=now,
        event=held.pk,
    )
    held.pairings.create(game=game, x=x, o=o)
    yield
    lock_and_rename(pupils[0].pk, "Champion")
    shown = standings(Tournament.objects.get(pk=held.pk))
    assert [name for name, _points in shown] == ["Sam", "Sam (2)", "Robert"]
    assert str(Game.objects.get(pk=game.pk)) == "Sam against Sam (2)"
    assert HostLink.objects.filter(host=host.pk).count() == 1
