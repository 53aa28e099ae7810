"""What reviews cost, and how often they fault the best level. It needs no server.

Run it by hand: DJANGO_SETTINGS_MODULE=tests.settings python -m tools.bench.reviews
"""

import itertools
import sys
import time
from concurrent.futures import wait
from functools import partial
from statistics import median

from games.ai import LEVELS, choose_move, warm_up
from games.ai.review import review_game, review_move
from games.engine import Position, Variant
from games.play.search_pool import Priority, SearchPool

PLIES, MOST_CPU_SECONDS, QUEUED = 55, 3, 20


def self_play(level, seed):
    start = position = Position(list(Variant)[seed % 2])
    moves = []
    while not position.outcome:
        moves.append(choose_move(position, level, seed))
        position = position.play(moves[-1])
    return start, moves


def long_games():
    games = (self_play(3, seed) for seed in itertools.count())
    return ((start, moves[:PLIES]) for start, moves in games if len(moves) >= PLIES)


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def time_reviews(games):
    steps = [
        [cpu_seconds(partial(next, reviewed)) for _ in range(PLIES)]
        for reviewed in itertools.starmap(review_game, games)
    ]
    totals = [sum(game) for game in steps]
    print(f"CPU for {PLIES} plies: median {median(totals):.2f} s, worst {max(totals):.2f} s")
    print(f"CPU for one position: worst {1000 * max(map(max, steps)):.0f} ms")
    return max(totals) <= MOST_CPU_SECONDS


def count_steps_before_a_reply(games):
    pool, finished = SearchPool(threads=1, capacity=100), []

    def step(start, moves):
        finished.append(review_move(start.play(*moves[:20]), moves[20]))

    queued = [pool.submit(partial(step, *game), n, Priority.REVIEW) for n, game in enumerate(games)]
    before = len(finished)
    waited_for = pool.submit(lambda: len(finished) - before, "player", Priority.REPLY).result()
    wait(queued)
    print(f"With {len(queued) - before} reviews queued, a reply waited for {waited_for} position")
    return waited_for <= 1


def count_faults_of_the_best_level(games):
    reviews = [move for seed in range(games) for move in review_game(*self_play(max(LEVELS), seed))]
    faults = [move.played.grade.value for move in reviews if move.played.grade]
    print(
        f"Level {max(LEVELS)} against itself: {len(faults)} faults in {len(reviews)} moves", *faults
    )


if __name__ == "__main__":
    warm_up()
    games = long_games()
    quick = time_reviews(itertools.islice(games, 6))
    polite = count_steps_before_a_reply(list(itertools.islice(games, QUEUED)))
    count_faults_of_the_best_level(games=6)
    sys.exit(not (quick and polite))
