"""Reads a long text in a process of its own, so that its seconds cost the games nothing."""

import os
import pickle
import subprocess
import sys

from games.engine.records import Record, RecordError, read_records

#: Any lower in priority, and on a busy machine an import would take minutes.
NICENESS = 3


def read_apart(source: bytes | str, *, max_bytes: int, max_games: int) -> list[Record]:
    """Run `read_records` in a process of its own."""
    # Not a pool, whose workers would outlive a server that is killed.
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((source, max_bytes, max_games)),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    answer: list[Record] | RecordError = pickle.loads(done.stdout)
    if isinstance(answer, RecordError):
        raise answer
    return answer


def _answer() -> list[Record] | RecordError:
    source, max_bytes, max_games = pickle.load(sys.stdin.buffer)
    try:
        return read_records(source, max_bytes=max_bytes, max_games=max_games)
    except RecordError as error:
        return error


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    pickle.dump(_answer(), sys.stdout.buffer)
