"""What the analysis board's lines cost, how well they hold, and how long a reply waits for them.

Run it by hand: DJANGO_SETTINGS_MODULE=tests.settings python -m tools.bench.lines
"""

import time
from statistics import mean, median

import django

from games.ai import analyse, choose_move, warm_up
from games.ai.lines import LINES, LONG, QUICK, rank_moves
from games.engine import Position, Variant
from games.play.search_pool import pool

POSITIONS, LONG_THINKS = 24, 6
#: What each line is held against: 15 times the least that it had.
AUDIT_EXPANSIONS = 15 * QUICK.line


def middle_game(seed):
    """From a game of level 3 against itself, between its 10th and 33rd moves."""
    position = Position(list(Variant)[seed % 2])
    for _ in range(10 + seed % 24):
        after = position.play(choose_move(position, 3, seed))
        position = position if after.outcome else after
    return position


def audit(positions):
    errors = {"A plain search's best three": [], "The lines shown": []}
    for position in positions:
        plain, shown = analyse(position, QUICK.position).moves, rank_moves(position, QUICK).best
        truth = {}
        for found, options in zip(errors.values(), (plain[:LINES], shown), strict=True):
            for option in (option for option in options if not option.proof):
                if option.move not in truth:
                    reply = analyse(position.play(option.move), AUDIT_EXPANSIONS).best
                    truth[option.move] = 1 - reply.score
                found.append((100 * abs(option.score - truth[option.move]), option.visits))
    for name, found in errors.items():
        off, visits = zip(*found, strict=True)
        print(
            f"{name}: {len(off)} unproven, off by {mean(off):.1f} points on average,",
            f"{sum(points >= 5 for points in off)} by 5 or more; fewest expansions {min(visits)}",
        )


def time_thinks(think, positions):
    """Each piece that goes to the pool is timed on the pool's thread."""
    submit, pieces, totals = pool.submit, [], []

    def timed(search):
        began = time.thread_time()
        found = search()
        pieces.append(time.thread_time() - began)
        return found

    pool.submit = lambda search, *whose: submit(lambda: timed(search), *whose)
    for position in positions:
        first = len(pieces)
        think(position, "player")
        totals.append(sum(pieces[first:]))
    pool.submit = submit
    print(
        f"CPU for {think.__name__}: median {median(totals):.2f} s, worst {max(totals):.2f} s;",
        f"for one piece: median {1000 * median(pieces):.0f} ms, worst {1000 * max(pieces):.0f} ms",
    )


if __name__ == "__main__":
    django.setup()
    from games.study.analysis.search import think, think_longer

    warm_up()
    positions = [middle_game(seed) for seed in range(POSITIONS)]
    print(f"{POSITIONS} positions; {QUICK}, and {LONG} on {LONG_THINKS} of them")
    time_thinks(think, positions)
    time_thinks(think_longer, positions[:: POSITIONS // LONG_THINKS])
    audit(positions)
