"""`cave match`: play the games, keep them, and say how they went."""

import random
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from tqdm import tqdm

from games.ai.closed_pipe import exit_on_closed_pipe
from games.ai.match.games import draw_openings
from games.ai.match.interface import StartError
from games.ai.match.options import Options, make_parser, options_of
from games.ai.match.report import Report
from games.ai.match.runner import Runner, fixtures_for
from games.engine.records import format_record

#: With no terminal for a bar, progress is a line this often.
PROGRESS_SECONDS = 10


@exit_on_closed_pipe()
def main(argv: list[str] | None = None, prog: str = "cave match") -> None:
    parser = make_parser(prog)
    try:
        _run(options_of(parser.parse_args(argv)))
    except StartError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(options: Options) -> None:
    report = Report([entrant.description for entrant in options.entrants], options.variant)
    if options.save:
        _write(options.save, "", "a")  # what it holds stays until a game has been played
    with _stop_signals() as signals:
        try:
            _play(options, report, signals)
        except StartError:  # perhaps it is being rebuilt
            _say(report.result(options.gain))
            raise
    if signals:
        _say([f"Stopped after {len(report.games)} of {options.games} games."])
    _say(report.result(options.gain))
    if options.save and report.games:
        _say([f"The games are in {options.save}, for `cave review` or Import."])
    if signals:
        sys.exit(128 + signals[0])
    if options.reviewed_games:
        for seat in options.reviewed_seats:
            _say(_review(options, report, seat))


def _play(options: Options, report: Report, signals: list[int]) -> None:
    rng = random.Random(options.seed)
    fixtures = fixtures_for(draw_openings(options.openings, options.games // 2, rng), rng)
    day, last_progress = datetime.now(UTC).date(), time.monotonic()
    with (
        closing(Runner(options.entrants, options.variant, options.jobs)) as runner,
        tqdm(total=options.games, unit="game", disable=None, leave=False) as bar,
    ):
        for game in runner.play(fixtures, should_stop=lambda: bool(signals)):
            if options.save:
                record = format_record(report.record_of(game, day))
                _write(options.save, f"{record}\n", "a" if report.games else "w")
            _say(report.add(game))
            bar.set_postfix_str(report.progress(), refresh=False)
            bar.update()
            if bar.disable and time.monotonic() - last_progress >= PROGRESS_SECONDS:
                last_progress = time.monotonic()
                done = f"{len(report.games)} of {options.games} games"
                print(f"{done}: {report.progress()}", file=sys.stderr)
            if options.gain and report.shows_gain(options.gain) is not None:
                break


def _review(options: Options, report: Report, seat: int) -> Iterable[str]:
    from games.ai.match import weaknesses  # noqa: PLC0415  # it loads numba

    games = weaknesses.games_to_review(report.games, seat, options.reviewed_games)
    with ThreadPoolExecutor(options.jobs) as threads:
        reviews = threads.map(partial(weaknesses.review, seat=seat), games)
        reviewed = list(tqdm(reviews, "Reviewing", len(games), leave=False, disable=None))
    return weaknesses.describe(report.names[seat], reviewed) if reviewed else ()


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """Note them, and no more, so that none cuts a record or a clean-up short."""
    received: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _frame: received.append(number))
        for number in signal.Signals
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
        and signal.getsignal(number) is not signal.SIG_IGN  # as under nohup
    }
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        sys.exit(f"{path} cannot be written: {error.strerror}.")


def _say(lines: Iterable[str]) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        tqdm.write(line.encode(encoding, "backslashreplace").decode(encoding))
        sys.stdout.flush()
