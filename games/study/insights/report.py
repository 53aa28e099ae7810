"""Adds up reviewed games. Whatever too few of them support is left out."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from games.ai.phases import Phase
from games.engine import Mark, Move
from games.models import Result
from games.play.board_names import BOARD_NAMES
from games.study.insights.habits import Habit, habit_behind
from games.study.insights.queries import Played
from games.study.reviews.digest import Fault

#: For any average or score.
FEWEST_GAMES = 5
FEWEST_FOR_A_HABIT = 3
#: In each half of the games, which must also differ by this many standard errors.
FEWEST_FOR_A_TREND, TREND_ERRORS = 8, 2.5
#: A phase is called the best only with this much more accuracy than each of the others.
CLEAR_LEAD = 5
HABITS_SHOWN = EXAMPLES_SHOWN = 3


class Average(NamedTuple):
    accuracy: int
    games: int


class Trend(NamedTuple):
    earlier: int
    later: int


class Score(NamedTuple):
    won: int
    drawn: int
    lost: int


class Example(NamedTuple):
    played: Played
    fault: Fault

    @property
    def moves(self) -> list[str]:
        """The game's moves up to the fault, which is the last."""
        return self.played.game.move_list[: self.fault.index + 1]

    @property
    def place(self) -> StrOrPromise:
        """Of the board that the fault was played in."""
        return BOARD_NAMES[Move.parse(self.moves[-1]).board]


@dataclass(frozen=True)
class CostlyHabit:
    habit: Habit
    cost: float
    games: int
    examples: list[Example]  # the costliest, each from another game


@dataclass(frozen=True)
class Report:
    reviewed: int
    accuracies: list[int]  # of each game, the oldest first
    overall: Average | None
    trend: Trend | None
    by_phase: dict[Phase, Average]
    by_side: dict[Mark, Score]
    habits: list[CostlyHabit]

    @property
    def best_phase(self) -> Phase | None:
        ranked = sorted(self.by_phase.items(), key=lambda item: -item[1].accuracy)
        if len(ranked) < len(Phase):
            return None
        (phase, best), (_, second) = ranked[:2]
        return phase if best.accuracy - second.accuracy >= CLEAR_LEAD else None


def report_on(games: Sequence[Played]) -> Report:
    """The report on some games, which come with the newest first."""
    digests = [played.digest for played in reversed(games) if played.digest]
    accuracies = [digest.accuracy for digest in digests if digest.accuracy is not None]
    phases = {phase: _average([digest.by_phase[phase] for digest in digests]) for phase in Phase}
    scores = {side: _score(games, side) for side in Mark}
    return Report(
        len(digests),
        accuracies,
        _average(accuracies),
        _trend(accuracies),
        {phase: average for phase, average in phases.items() if average},
        {side: score for side, score in scores.items() if sum(score) >= FEWEST_GAMES},
        _costliest_habits(games),
    )


def _average(accuracies: Sequence[int | None]) -> Average | None:
    known = [accuracy for accuracy in accuracies if accuracy is not None]
    return Average(round(fmean(known)), len(known)) if len(known) >= FEWEST_GAMES else None


def _trend(accuracies: list[int]) -> Trend | None:
    half = len(accuracies) // 2
    if half < FEWEST_FOR_A_TREND:
        return None
    earlier, later = accuracies[:half], accuracies[-half:]
    error = math.sqrt((variance(earlier) + variance(later)) / half)
    if abs(fmean(later) - fmean(earlier)) <= max(1, TREND_ERRORS * error):
        return None
    return Trend(round(fmean(earlier)), round(fmean(later)))


def _score(games: Sequence[Played], side: Mark) -> Score:
    results = [played.game.result for played in games if played.side is side]
    return Score(results.count(side), results.count(Result.DRAW), results.count(side.other))


def _costliest_habits(games: Sequence[Played]) -> list[CostlyHabit]:
    examples = defaultdict(list)
    for played in games:
        for fault in played.digest.faults if played.digest else ():
            if habit := habit_behind(fault.cause):
                examples[habit].append(Example(played, fault))
    habits = (_costly(habit, own) for habit, own in examples.items())
    supported = [habit for habit in habits if habit.games >= FEWEST_FOR_A_HABIT]
    return sorted(supported, key=lambda habit: -habit.cost)[:HABITS_SHOWN]


def _costly(habit: Habit, examples: list[Example]) -> CostlyHabit:
    worst_of_each: dict[str, Example] = {}
    for example in sorted(examples, key=lambda example: -example.fault.loss):
        worst_of_each.setdefault(example.played.game.pk, example)
    cost = sum(example.fault.loss for example in examples)
    shown = list(worst_of_each.values())[:EXAMPLES_SHOWN]
    return CostlyHabit(habit, cost, len(worst_of_each), shown)
