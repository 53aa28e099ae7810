import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from games.ai.arguments import positive_number
from games.ai.book.entries import read_book, write_book
from games.ai.book.growing import grow
from games.engine import Variant


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.ai.book",
        description="Make an opening book for each variant. Run it again to resume.",
    )
    parser.add_argument("folder", type=Path, help="for the books; the site's is games/ai/book")
    parser.add_argument(
        "--positions", type=positive_number, default=2000, help="in each (default 2000)"
    )
    args = parser.parse_args(argv)
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        for variant in Variant:
            _make(args.folder / f"{variant}.txt", variant, args.positions)
    except (OSError, ValueError) as error:
        sys.exit(f"The books in {args.folder} cannot be read or written: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command resumes.")


def _make(path: Path, variant: Variant, size: int) -> None:
    book = read_book(path, variant) if path.exists() else {}
    with (
        ThreadPoolExecutor(os.cpu_count()) as threads,
        tqdm(desc=variant, initial=len(book), total=size, unit="position") as progress,
    ):
        for added in grow(book, variant, size, threads):
            write_book(book, path)
            progress.update(added)
    print(f"{path} has {len(book):,} positions.")


if __name__ == "__main__":
    main()
