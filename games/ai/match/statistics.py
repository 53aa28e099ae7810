"""A match's score and Elo with 95% intervals, and a test that can end it early."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, pvariance

_Z = NormalDist().inv_cdf(0.975)

_ERROR_RATE = 0.05
_DECISIVE_EVIDENCE = math.log((1 - _ERROR_RATE) / _ERROR_RATE)
_IMAGINED_MEANS = (0.0, 1.0)  # keep a short run of equal results from looking certain

#: The first player's points (0, 0.5 or 1) in the two games of one opening.
Pair = tuple[float, float]


@dataclass(frozen=True)
class Summary:
    """A match's result, from the first player's side. `low` and `high` bound the score."""

    wins: int
    draws: int
    losses: int
    score: float
    low: float
    high: float

    def __str__(self) -> str:
        if self.score == 1:
            strength = f"at least {elo(self.low):+.0f}"
        elif self.score == 0:
            strength = f"at most {elo(self.high):+.0f}"
        else:
            strength = f"{elo(self.score):+.0f} ({elo(self.low):+.0f} to {elo(self.high):+.0f})"
        return (
            f"+{self.wins} ={self.draws} -{self.losses}, "
            f"score {self.score:.1%} ({self.low:.1%} to {self.high:.1%}), Elo {strength}"
        )


def summarise(pairs: Sequence[Pair], samples: int | None = None) -> Summary:
    """The two games of an opening are not independent, so each pair is one sample.

    The interval is Wilson's, generalised to samples between 0 and 1. Unlike the plain normal
    one it stays within those bounds, and does not shrink to a point after a clean sweep.
    `samples` says how many of the pairs are independent, if not all are.
    """
    means = [fmean(pair) for pair in pairs]
    score, caution = fmean(means), _Z**2 / (samples or len(means))
    centre = (score + caution / 2) / (1 + caution)
    radius = math.sqrt(caution * pvariance(means) + caution**2 / 4) / (1 + caution)
    points = [game for pair in pairs for game in pair]
    return Summary(
        wins=points.count(1),
        draws=points.count(0.5),
        losses=points.count(0),
        score=score,
        low=0 if score == 0 else centre - radius,
        high=1 if score == 1 else centre + radius,
    )


def shows_gain(pairs: Sequence[Pair], gain: float) -> bool | None:
    """Wald's sequential test of "stronger by this much Elo" against "no stronger".

    None means that it needs more games. Each verdict is wrong at most about one time in 20.
    """
    means = [*map(fmean, pairs)]
    hoped_for = 1 / (1 + 10 ** (-gain / 400))
    excess = sum(means) - len(means) * (0.5 + hoped_for) / 2
    evidence = (hoped_for - 0.5) * excess / pvariance([*means, *_IMAGINED_MEANS])
    return evidence > 0 if abs(evidence) >= _DECISIVE_EVIDENCE else None


def elo(score: float) -> float:
    """The rating difference at which this score is expected."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))
