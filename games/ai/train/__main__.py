import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from games.ai.arguments import positive_number, whole_number
from games.ai.nets import save_weights, shipped_path
from games.ai.train.checkpoints import Folder, Plan, Progress
from games.ai.train.loop import first_progress, train
from games.engine import Variant

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.ai.train",
        description="Train a value net from nothing, by self-play. Run it again to resume.",
    )
    parser.add_argument("variant", type=Variant, choices=list(Variant))
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--output", type=Path, help="for the net (default FOLDER/net.npz)")
    target.add_argument("--replace-shipped", action="store_true", help="overwrite the site's net")
    parser.add_argument("--folder", type=Path, help="for checkpoints (default training/VARIANT)")
    for flag, read, default, meaning in (
        ("--seed", whole_number, Plan.seed, "of all random choices"),
        ("--rounds", positive_number, Plan.rounds, "of self-play and fitting"),
        ("--games", positive_number, Plan.games, "of self-play in a round"),
        ("--cores", positive_number, os.cpu_count() or 1, "to use; the result is the same"),
    ):
        parser.add_argument(flag, type=read, default=default, help=f"{meaning} (default {default})")
    args = parser.parse_args(argv)

    output = shipped_path(args.variant) if args.replace_shipped else args.output
    if output and (output.is_dir() or not os.access(output.parent, os.W_OK)):
        parser.error(f"cannot write {output}")
    plan = Plan(args.variant, args.seed, args.rounds, args.games)
    path = args.folder or Path("training", args.variant)
    output = output or path / "net.npz"
    try:
        folder = Folder(path, plan)
    except (OSError, ValueError) as error:
        parser.error(str(error))

    try:
        progress = _run(plan, folder, args.cores)
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "Stopped. The same command resumes from the last whole round.\n")
    save_weights(progress.learner.weights, output)
    print(f"Saved {output}: {progress.positions:,} positions.")


def _run(plan: Plan, folder: Folder, cores: int) -> Progress:
    progress = folder.load_progress() or first_progress(plan)
    with (
        ThreadPoolExecutor(cores) as pool,
        tqdm(total=plan.rounds, initial=progress.rounds, unit="round") as bar,
    ):
        for loss in train(plan, progress, folder, pool):
            bar.set_postfix_str(f"positions={progress.positions:,}, loss={loss:.4f}", refresh=False)
            bar.update()
    return progress


if __name__ == "__main__":
    main()
