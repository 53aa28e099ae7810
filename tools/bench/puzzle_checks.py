"""What judging a move costs: every legal move along a random right path through each puzzle."""

import random
import statistics
import time

from tqdm import tqdm

from games.ai.puzzles import Goal, TooHardError, judge, shipped_puzzles, warm_up_solver


def main():
    warm_up_solver()
    rng, times, unproven = random.Random(1), [], 0
    for puzzle in tqdm(shipped_puzzles().values(), unit="puzzle"):
        position = puzzle.position
        while not position.outcome:
            ways_on = []
            for move in position.legal_moves:
                began = time.process_time()
                try:
                    judgement = judge(position, move, puzzle.goal)
                except TooHardError:
                    unproven += 1
                    continue
                finally:
                    times.append(1000 * (time.process_time() - began))
                if judgement.is_right:
                    ways_on.append([move, judgement.reply] if judgement.reply else [move])
            if puzzle.goal is Goal.SAVE:
                break
            position = position.play(*rng.choice(ways_on))
    print(f"{len(times):,} moves judged, of which {unproven} ran out of budget")
    print(f"CPU for one: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
