"""`python -m tools.bench.browser_search`: the browser's search in Node, beside the compiled one."""

import time
from statistics import median

from games.ai import LEVELS, analyse, warm_up
from games.engine import Position, Variant
from tests.computer.node import ask, question
from tools.bench.search import GAME, PLIES

ROUNDS = 5
EXPANSIONS = LEVELS[5].expansions
POSITIONS = [Position(variant).play(*GAME.split()[:ply]) for variant in Variant for ply in PLIES]


def compiled_speed():
    start = time.process_time()
    expansions = sum(analyse(position, EXPANSIONS).expansions for position in POSITIONS)
    return expansions / (time.process_time() - start)


def browser_speed():
    """In a new process, so the time that Node takes to optimise the code counts too."""
    work = ask(question("work", position, expansions=EXPANSIONS) for position in POSITIONS)
    return sum(each["expansions"] for each in work) / sum(each["seconds"] for each in work)


if __name__ == "__main__":
    warm_up()
    rounds = [(compiled_speed(), browser_speed()) for _ in range(ROUNDS)]
    compiled, browser = map(median, zip(*rounds, strict=True))
    print(f"Expansions a second of processor time, the median of {ROUNDS} rounds")
    print(f"compiled: {compiled:,.0f}")
    print(f"browser: {browser:,.0f}, which is {browser / compiled:.1%} of that")
