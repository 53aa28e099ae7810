"""Choosing who plays whom, among the players who are free."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

#: The most by which a player's games as X and as O may differ.
MOST_IMBALANCE = 2
#: The priority of one who is left over. Each game takes 1 off, so some outlasts the next.
LEFT_OVER = 2


@dataclass(frozen=True)
class Candidate:
    id: int
    player_id: int
    points: int
    sides: int  # games as X, less games as O
    last_opponent: int | None
    priority: int
    ready_at: datetime

    @property
    def claim(self) -> tuple[int, datetime, int]:
        """The lowest has the best claim to a game."""
        return -self.priority, self.ready_at, self.id


Pair = tuple[Candidate, Candidate]
Test = Callable[[Candidate, Candidate], bool]


def choose_pairs(free: Sequence[Candidate], may_play: Test, may_repeat: Test) -> list[Pair]:
    """The pairs, each with X first. `may_repeat` is asked of two who have just met."""

    def suits(one: Candidate, other: Candidate) -> bool:
        is_lopsided = one.sides == other.sides and abs(one.sides) >= MOST_IMBALANCE
        return not is_lopsided and may_play(one, other)

    def is_fresh(one: Candidate, other: Candidate) -> bool:
        have_just_met = one.last_opponent == other.id or other.last_opponent == one.id
        return not have_just_met and suits(one, other)

    by_claim = sorted(free, key=lambda one: one.claim)
    spare = [by_claim.pop()] if len(by_claim) % 2 else []
    pairs, left = _closest_first(by_claim, is_fresh)
    more, left = _closest_first(left + spare, is_fresh)
    pairs += more
    left = _fit_in(left, pairs, is_fresh)
    repeats, _ = _closest_first(left, lambda a, b: suits(a, b) and may_repeat(a, b))
    return [_with_sides(*pair) for pair in pairs + repeats]


def _closest_first(players: list[Candidate], suits: Test) -> tuple[list[Pair], list[Candidate]]:
    """Pair from the top of the standings down. Those who were left over choose first."""
    queue = sorted(players, key=lambda one: (one.priority < LEFT_OVER, -one.points, one.claim))
    pairs, left = [], []
    while queue:
        first = queue.pop(0)
        nearest = sorted(queue, key=lambda other: _distance(first, other))
        if partner := next((other for other in nearest if suits(first, other)), None):
            queue.remove(partner)
            pairs.append((first, partner))
        else:
            left.append(first)
    return pairs, left


def _distance(one: Candidate, other: Candidate) -> tuple[int, int]:
    """How far apart two are: by score, and then by their needs for a side."""
    return abs(one.points - other.points), abs(one.sides + other.sides)


def _fit_in(left: list[Candidate], pairs: list[Pair], suits: Test) -> list[Candidate]:
    """Break up a pair for each who suits none of the others that are left. Returns the rest."""
    waiting, rest = sorted(left, key=lambda one: one.claim), []
    while waiting:
        first = waiting.pop(0)
        openings = [
            (place, partner, freed)
            for place, pair in enumerate(pairs)
            for partner, freed in (pair, pair[::-1])
            if suits(first, partner)
        ]
        openings.sort(key=lambda opening: _distance(first, opening[1]))
        swaps = ((*one, second) for one in openings for second in waiting if suits(second, one[2]))
        if swap := next(swaps, None):
            place, partner, freed, second = swap
            pairs[place] = first, partner
            pairs.append((second, freed))
            waiting.remove(second)
        elif yielding := next((one for one in openings if one[2].priority < first.priority), None):
            place, partner, freed = yielding
            pairs[place] = first, partner
            rest.append(freed)
        else:
            rest.append(first)
    return rest


def _with_sides(one: Candidate, other: Candidate) -> Pair:
    """X goes to whoever has had it less, and else to whoever is behind."""
    x, o = sorted((one, other), key=lambda player: (player.sides, player.points, player.claim))
    return x, o
