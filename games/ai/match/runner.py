"""Playing a match's games on several cores, and handing them over in order."""

import random
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from games.ai.match.games import moves_played, points_of
from games.ai.match.interface import ClosedError, Entrant, ForfeitError, Player
from games.engine import Mark, Move, Position, Variant

#: So many games for each thread may be begun ahead of a slow one.
_GAMES_AHEAD = 8
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Fixture:
    """A game to be played. Its seeds are its own, so it is the same on any thread."""

    number: int  # from 1. The first player is X in the odd ones.
    opening: Sequence[Move]
    seeds: tuple[int, int]

    def side_of(self, seat: int) -> Mark:
        """Seat 0 is the first player's, and 1 the second's."""
        return Mark.X if (self.number + seat) % 2 else Mark.O

    def seat_of(self, side: Mark) -> int:
        return 0 if self.side_of(0) is side else 1


@dataclass(frozen=True)
class PlayedGame:
    fixture: Fixture
    moves: tuple[Move, ...]
    end: Position
    forfeit: ForfeitError | None = None  # by the side that is to move at the end

    @property
    def winner(self) -> Mark | None:
        return self.end.outcome.winner if self.end.outcome else self.end.turn.other

    @property
    def points(self) -> float:
        """The first player's."""
        return points_of(self.fixture.side_of(0), self.winner)


def fixtures_for(openings: Sequence[Sequence[Move]], rng: random.Random) -> Iterator[Fixture]:
    for index in range(2 * len(openings)):
        yield Fixture(index + 1, openings[index // 2], (rng.getrandbits(64), rng.getrandbits(64)))


class Runner:
    """Threads are enough: programs have processes of their own, and searches release the GIL."""

    def __init__(self, entrants: Sequence[Entrant], variant: Variant, jobs: int) -> None:
        self._entrants, self._variant, self._jobs = entrants, variant, jobs
        self._lock, self._is_closed = threading.Lock(), False
        self._players: dict[tuple[int, int], Player] = {}  # by thread and seat
        self._threads = ThreadPoolExecutor(jobs)

    def play(
        self, fixtures: Iterator[Fixture], should_stop: Callable[[], bool]
    ) -> Iterator[PlayedGame]:
        """Once told to stop, it gives the games that have ended. Raises StartError."""
        begun: deque[Future[PlayedGame]] = deque()
        while not should_stop():
            for fixture in islice(fixtures, _GAMES_AHEAD * self._jobs - len(begun)):
                begun.append(self._threads.submit(self._play, fixture))
            if not begun:
                return
            if wait([begun[0]], _POLL_SECONDS).done:
                yield begun.popleft().result()
        self.close()
        for future in begun:
            with suppress(ClosedError):
                if not future.cancelled():
                    yield future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
            players, self._players = self._players, {}
        with ThreadPoolExecutor() as closers:  # each may be given a moment to quit
            list(closers.map(lambda player: player.close(), players.values()))
        self._threads.shutdown()

    def _play(self, fixture: Fixture) -> PlayedGame:
        x, o = (self._player(fixture.seat_of(side), fixture) for side in Mark)
        moves, forfeit = list(fixture.opening), None
        try:
            for move in moves_played(x.move, o.move, self._variant, fixture.opening):
                moves.append(move)
        except ForfeitError as error:
            forfeit = error.with_traceback(None)  # or the game would keep all that it wrote
        end = Position(self._variant).play(*moves)
        for seat, entrant in enumerate(self._entrants):
            if not entrant.is_reusable or (forfeit and fixture.side_of(seat) is end.turn):
                self._dismiss(seat)
        return PlayedGame(fixture, tuple(moves), end, forfeit)

    def _player(self, seat: int, fixture: Fixture) -> Player:
        key = threading.get_ident(), seat
        with self._lock:
            if self._is_closed:
                raise ClosedError
            if key not in self._players:
                self._players[key] = self._entrants[seat].start(self._variant, fixture.seeds[seat])
            return self._players[key]

    def _dismiss(self, seat: int) -> None:
        with self._lock:
            player = self._players.pop((threading.get_ident(), seat), None)
        if player:
            player.close()
