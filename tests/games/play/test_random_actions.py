"""Two players and a spectator do anything at any time, and the game stays sound."""

import random
from collections import Counter
from datetime import timedelta

import pytest

from games.base.refusals import RefusalError
from games.engine import MOVES, Position
from games.models import Game, Offer
from games.play.actions import finish, moves, offers
from games.play.protocol import Snapshot
from tests.factories import guest, online_game


def random_action(rng, game, now, player_id):
    move = rng.choice(game.position.legal_moves or MOVES)
    kind, think_ms = rng.choice(list(Offer)), rng.randrange(5000)
    weighted = [
        (60, lambda: moves.play_move(game.id, now, player_id, str(move), game.ply, think_ms)),
        (5, lambda: moves.play_move(game.id, now, player_id, str(rng.choice(MOVES)), game.ply)),
        (5, lambda: moves.play_move(game.id, now, player_id, str(move), rng.randrange(82))),
        (8, lambda: offers.make_offer(game.id, now, player_id, kind)),
        (8, lambda: offers.accept_offer(game.id, now, player_id, kind)),
        (3, lambda: offers.decline_offer(game.id, now, player_id)),
        (2, lambda: moves.undo(game.id, now, player_id, game.ply)),
        (0.3, lambda: finish.resign(game.id, now, player_id)),
        (0.2, lambda: finish.abort(game.id, now, player_id)),
        (0.2, lambda: finish.claim(game.id, now, player_id, draw=rng.random() < 0.5)),
    ]
    weights, actions = zip(*weighted, strict=True)
    return rng.choices(actions, weights)[0]


def row(game):
    return Game.objects.filter(pk=game.pk).values().get()


def run_game(seed):
    rng = random.Random(seed)
    game = online_game(time_control=rng.choice(["", "3+2", "10+5"]))
    spectator, now, ending, steps_after_end = guest().pk, game.created_at, None, 0
    while steps_after_end < 10:
        now += timedelta(seconds=rng.choices([0, 1, 5, 70], [40, 45, 14, 1])[0])
        actor = rng.choices([game.x_id, game.o_id, spectator], [5, 5, 1])[0]
        before = row(game)
        try:
            random_action(rng, game, now, actor)()
            assert actor != spectator
        except RefusalError:
            assert row(game) == before
        game = finish.enforce_deadline(game.id, now)

        position = Position(game.variant).play(*game.move_list)
        assert position.outcome is None or game.result == position.outcome.result
        assert (game.version > before["version"]) == (row(game) != before)
        assert len(game.move_times.split()) == game.ply
        snapshot = Snapshot.of(game, now)
        assert min(game.x_ms, game.o_ms, snapshot.x.clock_ms or 0, snapshot.o.clock_ms or 0) >= 0
        if ending or game.is_over:
            ended = (game.result, game.reason, game.moves, game.x_ms, game.o_ms, game.finished_at)
            ending = ending or ended
            assert ended == ending
            steps_after_end += 1
    return game.reason


@pytest.mark.django_db
def test_the_invariants_hold_whatever_anyone_does():
    endings = Counter(run_game(seed) for seed in range(12))
    assert len(endings) >= 4, endings
