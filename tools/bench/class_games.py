"""A class's finished games, and the time that their searches take, inside the site's `shell`."""

import json
import time
from functools import partial

from django.conf import settings
from django.utils import timezone

from games.ai import choose_move, warm_up
from games.ai.puzzles import missed_win_length, warm_up_solver
from games.ai.review import review_move
from games.engine import Move, Position
from games.models import Game
from games.play import search_pool
from games.play.fair_play import positions_of
from games.play.search_pool import Priority, SearchPool
from tests.factories import online_game, session_key_of

#: The computer's levels that stand in for the pupils who have X and O.
PAIRS = (2, 2), (2, 3), (3, 3), (1, 2)


def print_class(games, first_seed):
    """Each game's id, and the session keys of X and O."""
    seated = []
    for seed in range(first_seed, first_seed + games):
        position, moves = Position(), []
        while not position.outcome:
            level = PAIRS[seed % len(PAIRS)][position.ply % 2]
            moves.append(choose_move(position, level, seed))
            position = position.play(moves[-1])
        game = online_game(by_invitation=True)
        Game.objects.filter(pk=game.pk).update(
            moves=" ".join(map(str, moves)),
            result=position.outcome.result,
            reason=position.outcome.reason,
            finished_at=timezone.now(),
            deadline=None,
        )
        keys = [session_key_of(player) for player in (game.x, game.o)]
        seated.append([game.pk, keys])
    print(json.dumps(seated))


def print_threads():
    """Those that reviews have beside live games, and with none."""
    print(json.dumps([search_pool.pool.threads_beside_games, settings.SEARCH_THREADS]))


def print_search_time(threads):
    """Of every finished game, in the order that the site takes their moves."""
    steps = [
        step
        for game in Game.objects.exclude(finished_at=None).order_by("created_at")
        for step in reversed(list(zip(positions_of(game), game.move_list, strict=False)))
    ]

    def search(position, move):
        missed_win_length(position, review_move(position, Move.parse(move)))

    warm_up()
    warm_up_solver()
    pool = SearchPool(threads, capacity=len(steps))
    began, cpu = time.perf_counter(), time.process_time()
    for future in [pool.submit(partial(search, *step), "class", Priority.REPLY) for step in steps]:
        future.result()
    print(json.dumps([time.perf_counter() - began, time.process_time() - cpu]))
