from datetime import UTC, datetime, timedelta

import pytest

from games.engine import Mark
from games.play.clock import LAG_ALLOWANCE_MS, Clock, TimeControl

START = datetime(2026, 1, 1, tzinfo=UTC)
CLOCK = Clock(x_ms=10_000, o_ms=20_000, running=Mark.X, since=START)


def at(seconds):
    return START + timedelta(seconds=seconds)


def test_a_time_control_is_minutes_plus_seconds():
    control = TimeControl.parse("10+5")
    assert (control.initial_ms, control.increment_ms) == (600_000, 5000)


@pytest.mark.parametrize(("seconds", "left"), [(3, 7000), (99, 0), (-5, 10_000)])
def test_only_the_running_side_loses_time_and_never_past_zero(seconds, left):
    assert CLOCK.remaining_ms(Mark.X, at(seconds)) == left
    assert CLOCK.remaining_ms(Mark.O, at(seconds)) == 20_000


def test_a_move_earns_the_increment():
    assert CLOCK.charged(at(3), increment_ms=2000) == Clock(9000, 20_000, None, at(3))


@pytest.mark.parametrize(("think", "left"), [(2800, 7200), (0, 7500), (3900, 7000)])
def test_lag_is_forgiven_up_to_a_cap(think, left):
    assert CLOCK.charged(at(3), think_ms=think).x_ms == left


def test_claimed_lag_never_adds_time():
    assert CLOCK.charged(at(0.1), think_ms=0).x_ms == 10_000


def test_the_flag_waits_for_a_move_on_the_wire():
    assert CLOCK.flag_falls_at == at(10 + LAG_ALLOWANCE_MS / 1000)
    assert CLOCK.charged(at(1)).flag_falls_at is None
