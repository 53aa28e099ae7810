"""Stores players and games, inside the site's own `shell`. Pages would take minutes."""

import json
import random
import secrets
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from games.models import Game, Mode, Player, Rating
from games.models.game import opening_key_of, unguessable_id
from tests.factories import bot, online_game, session_key_of
from tests.vectors import GAMES

GAMES_AN_ACCOUNT = 40

rng = random.Random(1)
NOW = timezone.now()


def print_new_games(count):
    """A line for each: its id, and the session keys of X and O."""
    for _ in range(count):
        game = online_game(time_control="10+5", by_invitation=True)
        keys = [session_key_of(player) for player in (game.x, game.o)]
        print(json.dumps([game.id, keys]))


def print_new_bots(count):
    """Their tokens. Each has an owner of its own, so that any two can meet."""
    print(json.dumps([bot(f"Bot {number}").token for number in range(count)]))


@transaction.atomic
def add_waiting_games(count):
    """Copies of one days game, 20 for each pair. Prints the session key of a player to move."""
    model = online_game(time_control="7d", played="e5 e1")
    fields = {field.attname: getattr(model, field.attname) for field in Game._meta.concrete_fields}
    model.delete()
    players = Player.objects.bulk_create(
        Player(name=f"Waiting {number}", plays_by_days=True) for number in range(count // 10 + 2)
    )

    def copy(number):
        x, o = players[number // 20 * 2], players[number // 20 * 2 + 1]
        return Game(**fields | {"id": unguessable_id(), "x_id": x.pk, "o_id": o.pk})

    Game.objects.bulk_create(map(copy, range(count)), batch_size=500)
    print(session_key_of(players[0]))


def days_ago():
    """A moment of the past year."""
    return NOW - timedelta(days=365 * rng.random())


def insert(model, rows, **shared):
    """As `bulk_create`, from dicts of columns, but it prepares only what differs between rows."""
    database, blank, rows = connections[DEFAULT_DB_ALIAS], model(**shared), list(rows)
    varying = set().union(*rows)
    fields = {
        field.attname: field
        for field in model._meta.concrete_fields
        if not field.db_returning or field.has_default() or field.attname in varying
    }
    usual = {
        name: field.get_db_prep_save(getattr(blank, name), database)
        for name, field in fields.items()
    }

    def values_of(row):
        dates = (name for name, value in row.items() if isinstance(value, date))
        prepared = {name: fields[name].get_db_prep_save(row[name], database) for name in dates}
        return list((usual | row | prepared).values())

    columns = ", ".join(f'"{field.column}"' for field in fields.values())
    table = f"{model._meta.db_table} ({columns})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(values_of(row))
        else:
            places = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {table} VALUES ({places})", map(values_of, rows))


def add_accounts(count):
    """Returns their players' ids."""
    first = User.objects.count()
    users = User.objects.bulk_create(User(username=f"user{first + n}") for n in range(count))
    insert(
        Player,
        (
            {"user_id": user.pk, "name": f"Player {user.pk}", "created_at": days_ago()}
            | {"name_key": str(user.pk), "name_skeleton": str(user.pk)}
            for user in users
        ),
    )
    added = Player.objects.filter(user__gte=users[0].pk).order_by("pk")
    ids = list(added.values_list("pk", flat=True))
    settled = {"deviation": 70, "games": 30, "opponents": 10, "played_at": NOW}
    insert(Rating, ({"player_id": pk, "rating": rng.gauss(1500, 200)} for pk in ids), **settled)
    return ids


def finished_game(player_id, opponent_id):
    """The columns of a real game: rated, or against the computer, on a day of the past year."""
    played, at = rng.choice(GAMES), days_ago()
    side, other = rng.sample("xo", 2)
    fields = {name: played[name] for name in ("variant", "moves", "result", "reason")}
    fields["opening_key"] = opening_key_of(played["moves"])
    fields |= {"id": secrets.token_hex(6), f"{side}_id": player_id}
    fields |= {"created_at": at, "turn_started_at": at, "finished_at": at}
    if rng.random() < 0.5:
        return fields | {"mode": Mode.COMPUTER, "level": rng.randint(1, 5), "computer_side": other}
    fields |= {f"{other}_id": opponent_id, "rated": True, "x_rating": 1500, "o_rating": 1500}
    return fields | {"mode": Mode.ONLINE, "x_rating_change": 8, "o_rating_change": -8}


@transaction.atomic
def add_history(count):
    """Finished games, and accounts in step with them."""
    accounts = add_accounts(count // GAMES_AN_ACCOUNT)
    insert(Game, (finished_game(*rng.sample(accounts, 2)) for _ in range(count)))
