"""The command line of `cave match`."""

import argparse
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from games.ai.arguments import positive_number, whole_number
from games.ai.match.games import OPENINGS
from games.ai.match.interface import Entrant, StartError, TimeLimits
from games.ai.match.players import DESCRIPTIONS, parse_player
from games.engine import Variant
from games.engine.records.reader import MAX_GAMES

SUMMARY = "Play a match between two bots or levels, and report the first player's result."
GAMES_REVIEWED = 20


@dataclass(frozen=True)
class Options:
    entrants: tuple[Entrant, ...]
    variant: Variant
    openings: str
    games: int
    seed: int
    gain: int | None
    jobs: int
    save: Path | None
    reviewed_games: int
    reviewed_seats: tuple[int, ...]


def make_parser(prog: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=prog,
        description=SUMMARY,
        epilog=DESCRIPTIONS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("first", help="a player, as below")
    add("second", help="its opponent; they take turns to be X")
    add("--games", type=positive_number, default=200, metavar="N", help="default: %(default)s")
    add("--save", type=Path, metavar="FILE", help="write the games, for `cave review` or Import")
    add(
        "--variant",
        type=Variant,
        choices=list(Variant),
        help="default: standard, or most-boards with a CodinGame bot",
    )
    add("--openings", choices=OPENINGS, help="default: mixed, or empty with a CodinGame bot")
    add("--seed", type=whole_number, default=1, metavar="N", help="default: %(default)s")
    add(
        "--gain",
        type=positive_number,
        metavar="ELO",
        help="stop once it is clear whether the first player is this much stronger, or no stronger",
    )
    add("--jobs", type=positive_number, metavar="N", help="games at once; default: one a core")
    add(
        "--first-move-ms",
        type=positive_number,
        metavar="MS",
        help="a program's limit for its first move; default for a CodinGame bot: 1000",
    )
    add(
        "--move-ms",
        type=positive_number,
        metavar="MS",
        help="its limit for each later move; default for a CodinGame bot: 100",
    )
    add(
        "--review",
        type=whole_number,
        metavar="N",
        help=f"games to review for a bot's weakest phase; default: {GAMES_REVIEWED}",
    )
    return parser


def options_of(args: argparse.Namespace) -> Options:
    """Raises StartError."""
    if args.games % 2:
        raise StartError("games are played in pairs, so --games must be even")
    if args.save and args.games > MAX_GAMES:
        raise StartError(f"a file that is to be read again holds at most {MAX_GAMES} games")
    limits = TimeLimits(*(ms and ms / 1000 for ms in (args.first_move_ms, args.move_ms)))
    entrants = tuple(parse_player(one, limits) for one in (args.first, args.second))
    programs = tuple(seat for seat, entrant in enumerate(entrants) if entrant.is_program)
    return Options(
        entrants=entrants,
        variant=_variant(entrants, args.variant),
        openings=_openings(entrants, args.openings),
        games=args.games,
        seed=args.seed,
        gain=args.gain,
        jobs=min(args.jobs or _cores(), args.games),
        save=args.save,
        reviewed_games=GAMES_REVIEWED if args.review is None else args.review,
        reviewed_seats=programs or ((0,) if args.save or args.review else ()),
    )


def _variant(entrants: tuple[Entrant, ...], asked: Variant | None) -> Variant:
    for variant in [asked] if asked else Variant:
        if all(variant in entrant.variants for entrant in entrants):
            return variant
    limited = (one for one in entrants if len(one.variants) == 1)
    reasons = (f"{one.description} knows only the {one.variants[0]} rules" for one in limited)
    outcome = f"--variant cannot be {asked}" if asked else "they cannot meet"
    raise StartError(f"{' and '.join(reasons)}, so {outcome}")


def _openings(entrants: tuple[Entrant, ...], asked: str | None) -> str:
    if all(entrant.takes_positions for entrant in entrants):
        return asked or "mixed"
    if asked not in (None, "empty"):
        raise StartError(
            "a CodinGame bot is told only its opponent's last move, so its games begin on the "
            f"empty board, and --openings cannot be {asked}"
        )
    return "empty"


def _cores() -> int:
    """Whole ones: two timed programs on the halves of one would each think less."""
    usable = os.cpu_count() or 1
    if sys.platform == "linux":
        usable = len(os.sched_getaffinity(0))
    return min(usable, psutil.cpu_count(logical=False) or usable)
