"""Rate the ladder: each rung plays the one below it, in each variant."""

import argparse
import random
from collections.abc import Sequence
from itertools import accumulate, pairwise, product
from pathlib import Path

from games.ai.arguments import positive_number
from games.ai.ladder import RUNGS
from games.ai.levels import Style
from games.ai.match.games import draw_openings
from games.ai.match.players import player_of
from games.ai.match.statistics import Pair, Summary, elo, summarise
from games.engine import Variant
from tools.calibration.matches import collect, play_game, play_pairs

LOWEST_RATING = 400
WIDEST_STEP = 200

#: Deeper searches play fewer games: up to so many expansions, so many pairs.
_PAIRS = ((400, 200), (2000, 120), (15_000, 60))
_EDGE_PAIRS = 40


def measure_step(
    weaker: Style, stronger: Style, variant: Variant, count: int, folder: Path | None = None
) -> Summary:
    name = f"{variant} {_name(stronger)}"
    openings = draw_openings("mixed", count, random.Random(name))

    def play(number: int) -> Pair:
        rng = random.Random(f"{name} {number}")
        players = player_of(stronger, rng), player_of(weaker, rng)
        return next(play_pairs(*players, variant, [openings[number]]))

    record = folder and folder / f"{variant} {_name(weaker)} {_name(stronger)}.json"
    return summarise(collect(play, count, record))


def measure_edge(style: Style, variant: Variant, count: int, folder: Path | None = None) -> Summary:
    """X's result from the empty board, when both sides play in one style."""
    name = f"{variant} {_name(style)}"

    def play(number: int) -> Pair:
        player = player_of(style, random.Random(f"{name} {number}"))
        return play_game(player, player, variant, []), play_game(player, player, variant, [])

    return summarise(collect(play, count, folder and folder / f"{name}.json"))


def _name(style: Style) -> str:
    return (
        f"{style.expansions},{style.noise},{style.greed},{style.hesitancy},{style.sees_every_win}"
    )


def ratings_from(steps: Sequence[Summary]) -> list[int]:
    """Each rung's, to the nearest 10: more digits would be noise."""
    exact = accumulate((elo(step.score) for step in steps), initial=float(LOWEST_RATING))
    return [round(rating / 10) * 10 for rating in exact]


def _report_steps(variant: Variant, pairs: int | None, folder: Path | None) -> bool:
    """Whether every rung is stronger than the last, and by no more than the widest step."""
    steps = []
    for weaker, stronger in pairwise(rung.style for rung in RUNGS):
        count = pairs or next(count for most, count in _PAIRS if stronger.expansions <= most)
        steps.append(measure_step(weaker, stronger, variant, count, folder))
        print(f"{variant}, rung {len(steps) + 1}, {2 * count} games: {steps[-1]}", flush=True)
    if all(0 < step.score < 1 for step in steps):
        print(f"{variant} ratings: {ratings_from(steps)}")
    return all(0 < elo(step.score) <= WIDEST_STEP for step in steps)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.calibration.ladder", description=__doc__)
    parser.add_argument("--pairs", type=positive_number, help="of games, for every match")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="results so far, to resume")
    parser.add_argument(
        "--edge",
        type=positive_number,
        nargs="+",
        choices=range(1, len(RUNGS) + 1),
        metavar="RUNG",
        help="instead, X's result from the empty board when each of these rungs plays itself",
    )
    args = parser.parse_args(argv)
    if args.edge:
        count = args.pairs or _EDGE_PAIRS
        for variant, number in product(Variant, args.edge):
            result = measure_edge(RUNGS[number - 1].style, variant, count, args.keep)
            print(f"{variant}, rung {number}, {2 * count} games: {result}", flush=True)
        return
    even = [_report_steps(variant, args.pairs, args.keep) for variant in Variant]
    if not all(even):
        parser.exit(1, f"A step is not between 0 and {WIDEST_STEP} Elo.\n")


if __name__ == "__main__":
    main()
