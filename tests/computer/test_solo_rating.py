"""The device's solo rating, held to the server's."""

import random
import shutil
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest

from games.ai import LEVELS
from games.ai.ladder import level_rating
from games.engine import Mark, Variant
from games.ratings.solo import FLOOR, Solo
from tests.computer.node import run_on_a_games_page

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def call(calls):
    """Each is a name and its arguments. A name alone reads a constant."""
    return run_on_a_games_page(Path(__file__).with_name("solo-rating.js"), [*calls])


def test_a_newcomer_is_the_same_and_is_provisional_as_long():
    solos = [Solo(games=games) for games in range(20)]
    newcomer, *flags = call([["NEWCOMER"], *(["isProvisional", solo] for solo in solos)])
    assert newcomer == asdict(Solo())
    assert flags == [solo.is_provisional for solo in solos]


def test_the_levels_have_the_same_ratings():
    cases = list(product(LEVELS, Variant))
    assert call(["levelRating", *case] for case in cases) == [level_rating(*case) for case in cases]


def test_every_rating_gets_the_same_opponent():
    cases = list(product(map(Solo, range(FLOOR, 3500)), Variant, Mark))
    expected = [Solo.opponent(*case) for case in cases]
    assert call(["opponentFor", *case] for case in cases) == expected


def test_a_result_moves_the_rating_alike():
    rng, cases = random.Random(1), []
    for _ in range(10_000):
        solo = Solo(rng.randint(FLOOR, 3200), rng.randint(0, 30), rng.randint(-6, 6))
        opponent = solo.rating + rng.randint(-500, 500)
        cases.append((solo, rng.choice([0, 0.5, 1]), opponent, rng.choice(list(Mark))))
    expected = [asdict(Solo.after(*case)) for case in cases]
    assert call(["soloAfter", *case] for case in cases) == expected
