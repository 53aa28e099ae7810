"""`python -m tools.bench.search`: how fast the search runs on fixed positions."""

import argparse
import time

from games.ai.arguments import positive_number
from games.ai.levels import warm_up
from games.ai.search import analyse
from games.engine import Position, Variant

#: The positions come from this game, which is still open in both variants after its last move.
GAME = (
    "e7 g7 g6 f6 f9 i2 b2 b7 g3 c5 e3 c9 i1 a7 g8 h8 h9 i6 f1 a8 "
    "h7 g9 i3 c3 c8 h3 c6 f5 e5 f2 b3 c2 b1 a6 f8 h5 g2 h4 d2 h1"
)
PLIES = (0, 10, 20, 30, 40)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.bench.search",
        description="Search fixed positions, and print expansions a second of processor time.",
    )
    parser.add_argument(
        "--expansions", type=positive_number, default=100_000, help="each (default %(default)s)"
    )
    args = parser.parse_args(argv)

    warm_up()
    expansions, start = 0, time.process_time()
    for variant in Variant:
        for ply in PLIES:
            analysis = analyse(Position(variant).play(*GAME.split()[:ply]), args.expansions)
            expansions += analysis.expansions
            print(f"{variant}, ply {ply}: {analysis.best.move} scores {analysis.best.score:.3f}")
    # Some systems count processor time in ticks, and a tiny run may see none.
    seconds = max(time.process_time() - start, time.get_clock_info("process_time").resolution)
    print(f"{expansions:,} expansions in {seconds:.2f} s: {expansions / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
