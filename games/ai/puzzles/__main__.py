import argparse
import os
import sys
from pathlib import Path

from tqdm import tqdm

from games.ai.arguments import positive_number, whole_number
from games.ai.puzzles.collection import SHIPPED_PATH, Goal, Puzzle, read_puzzles, write_puzzles
from games.ai.puzzles.mining import KINDS, mine
from games.ai.puzzles.proof import faults


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.ai.puzzles", description="Mine or prove puzzles."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    mining = commands.add_parser("mine", help="find puzzles by self-play")
    mining.add_argument(
        "--goal",
        type=Goal,
        choices=list(Goal),
        default=Goal.WIN,
        help="the file's puzzles with this goal are replaced (default win)",
    )
    mining.add_argument(
        "--each", type=positive_number, default=80, help="of each variant and length (default 80)"
    )
    mining.add_argument("--seed", type=whole_number, default=1, help="of the games (default 1)")
    target = mining.add_mutually_exclusive_group(required=True)
    target.add_argument("file", type=Path, nargs="?", help="to write the puzzles to")
    target.add_argument("--replace-shipped", action="store_true", help="write to the site's file")
    proving = commands.add_parser("prove", help="prove every puzzle of a collection again")
    proving.add_argument(
        "file", type=Path, nargs="?", default=SHIPPED_PATH, help="default: the shipped one"
    )
    args = parser.parse_args(argv)
    if args.command == "mine":
        _mine(SHIPPED_PATH if args.replace_shipped else args.file, args.each, args.seed, args.goal)
    else:
        _prove(args.file)


def _mine(path: Path, each: int, seed: int, goal: Goal) -> None:
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        sys.exit(f"{path} cannot be written.")
    kept = [puzzle for puzzle in _read(path) if puzzle.goal is not goal] if path.exists() else []
    puzzles = list(tqdm(mine(each, seed, goal), total=each * len(KINDS), unit="puzzle"))
    write_puzzles([*kept, *puzzles], path)
    print(f"Saved {len(puzzles):,} puzzles in {path}.")


def _read(path: Path) -> list[Puzzle]:
    try:
        return read_puzzles(path)
    except (OSError, ValueError) as error:
        sys.exit(f"{path} cannot be read: {error}")


def _prove(path: Path) -> None:
    puzzles = _read(path)
    if failed := list(faults(tqdm(puzzles, unit="puzzle"))):
        sys.exit("\n".join(f"Puzzle {puzzle.id} fails: {fault}." for puzzle, fault in failed))
    print(f"All {len(puzzles):,} puzzles are proven.")


if __name__ == "__main__":
    main()
