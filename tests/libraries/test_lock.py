"""requirements.lock, checked without a network."""

from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tools.platforms import PLATFORMS

PROJECT = Path(__file__).parents[2]
LOCK = "requirements.lock"
OVERRIDDEN = ["autobahn", "channels", "channels-redis", "daphne", "django", "django-allauth"]
OVERRIDDEN += ["numba", "servestatic", "twisted"]


def requirements_in(name):
    """Any option but the one that includes the site's ranges fails to parse."""
    lines = (line.partition("#")[0].strip() for line in (PROJECT / name).read_text().splitlines())
    return [Requirement(line) for line in lines if line not in ("", "-r requirements.txt")]


def applying_to(machine, requirements):
    return [each for each in requirements if not each.marker or each.marker.evaluate(machine)]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_range_has_one_pin_within_it(platform, python):
    machine = PLATFORMS[platform].markers(python)
    pins = applying_to(machine, requirements_in(LOCK))
    ranges = requirements_in("requirements.txt") + requirements_in("requirements-dev.txt")
    for wanted in applying_to(machine, ranges):
        name = canonicalize_name(wanted.name)
        versions = [exact.version for pin in pins if pin.name == name for exact in pin.specifier]
        advice = f"{wanted} is locked at {versions}. Run: make lock ARGS=--no-upgrade"
        assert len(versions) == 1, advice
        assert versions[0] in wanted.specifier, advice


@pytest.mark.parametrize("platform", PLATFORMS)
def test_postgresqls_driver_comes_wherever_it_has_a_wheel(platform):
    wanted = applying_to(PLATFORMS[platform].markers("3.12"), requirements_in("requirements.txt"))
    extras = {extra for each in wanted if each.name == "psycopg" for extra in each.extras}
    assert extras == ({"pool"} if platform == "windows-arm" else {"binary", "pool"})


def test_every_pin_is_an_exact_public_version():
    for pin in requirements_in(LOCK):
        assert [exact.operator for exact in pin.specifier] == ["=="], pin
        assert not set(str(pin.specifier)) & set("*+"), pin  # a wildcard, or a local build


def test_the_lock_names_no_address_or_path_even_in_a_comment():
    lines = (PROJECT / LOCK).read_text().splitlines()
    assert [line for line in lines if set(line) & set("/\\@") or "--" in line] == []


@pytest.mark.parametrize("name", OVERRIDDEN)
def test_a_library_that_we_override_cannot_move_to_its_next_minor_version(name):
    for platform in PLATFORMS.values():
        machine = platform.markers("3.12")
        (wanted,), (pin,) = (
            [one for one in applying_to(machine, requirements_in(file)) if one.name.lower() == name]
            for file in ("requirements.txt", LOCK)
        )
        major, minor, *_ = Version(next(iter(pin.specifier)).version).release
        assert f"{major}.{minor + 1}" not in wanted.specifier
