"""What a match says of its games: the result, the forfeits, and the records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from games.ai.match.interface import Offence
from games.ai.match.program import printable
from games.ai.match.runner import PlayedGame
from games.ai.match.statistics import Pair, shows_gain, summarise
from games.engine import Mark, Position, Variant
from games.engine.records import Record
from games.engine.records.tags import LONGEST_TAG

#: Of each player's forfeits of one kind, so many are told in full, if their logs end differently.
FORFEITS_TOLD = 2

_LONGEST_NAME = 120
_VERDICTS = {True: "accepted", False: "rejected", None: "undecided"}


class Report:
    def __init__(self, descriptions: Sequence[str], variant: Variant) -> None:
        self.games: list[PlayedGame] = []
        self._shown = [printable(one, 1000) for one in descriptions]
        self.names = [_shortened(one) for one in self._shown]
        if len(set(self.names)) == 1:
            self.names = [f"{self.names[0]} (first)", f"{self.names[1]} (second)"]
        self._variant = variant
        self._pairs: list[Pair] = []
        #: The pairs that are evidence. From the empty board, a repeat shows nothing new.
        self._samples: dict[object, Pair] = {}
        self._forfeits: list[Counter[Offence]] = [Counter(), Counter()]
        self._told: dict[tuple[int, Offence], set[tuple[str, ...]]] = {}

    def add(self, game: PlayedGame) -> list[str]:
        """Count a game. Returns anything that should be said of it now."""
        number, last = game.fixture.number, self.games[-1] if self.games else None
        if last and number % 2 == 0 and last.fixture.number == number - 1:
            self._pairs.append((last.points, game.points))
            key = number if game.fixture.opening else (last.moves, game.moves)
            self._samples[key] = self._pairs[-1]
        self.games.append(game)
        if not (forfeit := game.forfeit):
            return []
        seat = game.fixture.seat_of(game.end.turn)
        self._forfeits[seat][forfeit.offence] += 1
        told = self._told.setdefault((seat, forfeit.offence), set())
        if len(told) >= FORFEITS_TOLD or forfeit.log[-1:] in told:
            return []
        told.add(forfeit.log[-1:])
        return [
            f"Game {number}: {self.names[seat]} forfeits as {game.end.turn.name}, "
            f"on move {game.end.ply // 2 + 1}.",
            f"  {forfeit.offence.capitalize()}: {forfeit.reason}",
            "  The end of its log:" if forfeit.log else "  Its log (standard error) is empty.",
            *(f"    {line}" for line in forfeit.log),
        ]

    def shows_gain(self, gain: int) -> bool | None:
        return shows_gain(list(self._samples.values()), gain)

    def progress(self) -> str:
        points = Counter(game.points for game in self.games)
        forfeits = sum(counts.total() for counts in self._forfeits)
        tally = f"+{points[1]} ={points[0.5]} -{points[0]}"
        return f"{tally}, {forfeits} by forfeit" if forfeits else tally

    def result(self, gain: int | None) -> Iterator[str]:
        pairs, samples = len(self._pairs), len(self._samples)
        if pairs:
            heading = f"{' against '.join(self._shown)}, {self._variant}, {2 * pairs} games"
            yield f"{heading}: {summarise(self._pairs, samples)}"
        if samples < pairs:
            advice = " An opponent that varies its play, such as a level, tells more."
            yield (
                f"Games were repeated move for move, so the interval rests on {samples} of the "
                f"{pairs} pairs.{'' if any(self._forfeits) else advice}"
            )
        if gain and pairs:
            yield f"A gain of {gain} Elo: {_VERDICTS[self.shows_gain(gain)]}"
        for name, counts in zip(self.names, self._forfeits, strict=True):
            if counts:
                kinds = ", ".join(f"{count} by {kind}" for kind, count in counts.most_common())
                yield f"{name} forfeited {counts.total()} of {len(self.games)} games: {kinds}"

    def record_of(self, game: PlayedGame, day: date) -> Record:
        tags = {side.name: self.names[game.fixture.seat_of(side)] for side in Mark}
        tags |= {"Date": f"{day:%Y.%m.%d}", "Round": str(game.fixture.number)}
        if forfeit := game.forfeit:
            tags["Termination"] = "time" if forfeit.offence is Offence.TIMEOUT else "abandonment"
            tags["Forfeit"] = " | ".join([str(forfeit), *forfeit.log[-1:]])[:LONGEST_TAG]
        result = game.winner.value if game.winner else "draw"
        return Record(Position(self._variant), game.moves, result, tags)


def _shortened(name: str) -> str:
    """A long command's two ends say the most."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}...{name[-half:]}"
