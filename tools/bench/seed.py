"""Seats players before a measurement, inside the site's own `shell`. Pages would take minutes."""

import json

from django.db import transaction

from games.models import Game, Player
from games.models.game import unguessable_id
from tests.factories import client_of, online_game


def print_new_games(count):
    """A line for each: its id, and the session keys of X and O."""
    for _ in range(count):
        game = online_game(time_control="10+5", by_invitation=True)
        keys = [client_of(player).cookies["sessionid"].value for player in (game.x, game.o)]
        print(json.dumps([game.id, keys]))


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
    print(client_of(players[0]).cookies["sessionid"].value)
