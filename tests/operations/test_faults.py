"""One short trial of each fault that `make chaos` injects."""

import re
import time
from contextlib import ExitStack
from functools import cache

import pytest

from tests.services import wait_until
from tools.chaos.ledger import Ledger
from tools.chaos.set_ups import SET_UPS
from tools.chaos.trial import CLOCK_MS, run_trial

#: Longer than any clock here, so that a fault which is charged to a player loses their game.
FAULT_SECONDS = CLOCK_MS / 1000 + 2
#: What the log must say, for the faults that leave a process running and able to write to it.
CAUSES = {
    "sqlite-lock": "Moves cannot be stored: .*(locked|moves in hand)",
    "postgres-kill": "Moves cannot be stored: ",
    "postgres-restart": "Moves cannot be stored: ",
    "postgres-freeze": "Moves cannot be stored: waiting for",
    "postgres-table-lock": "Moves cannot be stored: waiting for",
    "postgres-row-lock": "Moves cannot be stored: waiting for",
    "redis-kill": "The channel layer failed",
    "redis-restart": "The channel layer failed",
    "redis-freeze": "The channel layer failed",
}


@pytest.fixture(scope="module")
def set_up_named(tmp_path_factory):
    with ExitStack() as stack:
        yield cache(
            lambda name: stack.enter_context(SET_UPS[name]()).open(tmp_path_factory.mktemp(name))
        )


@pytest.mark.services
@pytest.mark.parametrize(
    ("name", "fault"),
    [
        pytest.param(name, fault, marks=pytest.mark.xdist_group(f"faults-on-{name}"))
        for name, kind in SET_UPS.items()
        for fault in kind.FAULTS
    ],
)
async def test_a_fault_costs_no_move_and_no_time_and_is_owned_up_to(set_up_named, name, fault):
    set_up = set_up_named(name)
    servers = set_up.servers
    logged_before = [len(server.log) for server in servers]

    def new_log():
        return "".join(one.log[at:] for one, at in zip(servers, logged_before, strict=True))

    def meanwhile():
        ends_at = time.monotonic() + FAULT_SECONDS
        if not fault.startswith("site"):
            wait_until(lambda: not all(server.is_healthy() for server in servers))
        if fault in CAUSES:
            wait_until(lambda: re.search(CAUSES[fault], new_log()))
        time.sleep(max(0, ends_at - time.monotonic()))

    report = await run_trial(set_up, fault, meanwhile, seed=fault)
    assert report.problems == []
    wait_until(lambda: all(server.is_healthy() for server in servers))


def test_the_ledger_finds_each_kind_of_wrong():
    ledger = Ledger("g", ["e5", "e1", "a9", "i5"], {"x": 9000, "o": 9000}, thought_ms={2: 500})
    ledger.note({"moves": ["e5", "e1", "a9"], "running_clock": "o", "x": {"clock_ms": 6000}})
    assert ledger.audit("e5 e5", "time") == [
        "Game g: 1 acknowledged moves were lost",
        "Game g: the stored moves ['e5', 'e5'] are not those played",
        "Game g: it ended by time",
        "Game g: X was overcharged 3500 ms",
    ]
