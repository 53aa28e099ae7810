"""Rows that the second release allowed, and that its recorded data has none of."""

from contextlib import contextmanager
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import Game, Player, Review, SoloRating
from games.play.actions.finish import resign
from games.play.awaiting import awaiting
from games.results.queries.opponents import beaten_by
from tests.upgrade.releases import RELEASE_2
from tests.vectors import GAMES

#: Whether an unfinished game against Match me still counts, by the state that it was in.
COUNTS = {"": True, "open": True, "staked": True, "left": False, "copy": False}


@contextmanager
def models_of_release_2():
    try:
        MigrationExecutor(connection).migrate(RELEASE_2.migrations)
        loader = MigrationExecutor(connection).loader
        yield loader.project_state(list(loader.applied_migrations)).apps.get_model
    finally:
        call_command("migrate", verbosity=0)


def test_a_game_against_match_me_that_has_cost_a_loss_does_not_count_again(transactional_db):
    now, games = timezone.now(), {}
    with models_of_release_2() as model:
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
    assert set(SoloRating.objects.values_list("rating", "games")) == {(640, 3)}
    for state, game in games.items():
        resign(game.pk, now, game.x_id)
        assert (SoloRating.objects.get(player=game.x_id).rating < 640) is COUNTS[state], state


def test_levels_that_were_beaten_with_no_help_are_marked(transactional_db):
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
    with models_of_release_2() as model:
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
    assert [one.key for one in beaten_by(Player.objects.get())] == ["snail", "owl"]


def test_old_games_learn_whose_their_moves_are(transactional_db):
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
    with models_of_release_2() as model:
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
    for game in Game.objects.all():
        plies = sorted(game.exercises.values_list("ply", flat=True))
        assert (game.given_plies, game.own_side, plies) == cases[game.pk][2], game.pk


def test_what_awaited_a_player_still_does(transactional_db):
    now = timezone.now()
    with models_of_release_2() as model:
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
    lists = {
        one.name: awaiting(one, now).items for one in Player.objects.filter(plays_by_days=True)
    }
    assert {name: [str(item.headline) for item in items] for name, items in lists.items()} == {
        "Ann": [],
        "Bob": ["You lost against Ann"],
        "Cat": ["Ann challenges you"],
    }


def test_a_review_that_was_under_way_starts_again_and_a_whole_one_is_kept(transactional_db):
    now = timezone.now()
    with models_of_release_2() as model:
        for digest in {}, {"digest": {"x": {}}}:
            game = model("games.Game").objects.create(
                mode="imported", variant="standard", created_at=now, turn_started_at=now
            )
            model("games.Review").objects.create(
                game=game, moves=["first"], leased_until=now, requested_at=now, **digest
            )
    queued = Review.objects.filter(requested_at=now)
    assert {bool(one.digest): one.moves for one in queued} == {False: [], True: ["first"]}


def test_old_games_count_in_the_opening_explorer_as_new_ones_do(transactional_db):
    now = timezone.now()
    played = {name: GAMES[0][name] for name in ("variant", "moves", "result", "reason")}
    times = dict.fromkeys(["created_at", "turn_started_at", "finished_at"], now)
    cases = {"whole": {}, "short": {"moves": "e9"}, "noResult": {"result": ""}}
    with models_of_release_2() as model:
        for name, fields in cases.items():
            model("games.Game").objects.create(id=name, mode="online", **played | times | fields)
    anew = Game(**played)
    anew.set_opening_key()
    keys = dict(Game.objects.values_list("pk", "opening_key"))
    assert keys == {"whole": anew.opening_key, "short": "e1", "noResult": ""}
    assert len(anew.opening_key) == 40
