"""Limits. Each feature declares its own, and an operator changes one as CAVE_LIMIT_<NAME>."""

import math
import time
from contextlib import suppress
from typing import ClassVar

from django.conf import settings
from django.core.cache import cache
from django_stubs_ext import StrOrPromise

from games.base.refusals import Refusal, RefusalError

MINUTE, HOUR = 60, 3600
#: How many people one address is assumed to hold at most.
CLASSROOM = 40


class Limit:
    """The most that there may be of something."""

    declared: ClassVar[dict[str, "Limit"]] = {}

    def __init__(self, name: str, default: int) -> None:
        assert name not in self.declared, f"the limit {name} is declared twice"
        self.name, self.default = name, default
        self.declared[name] = self

    @property
    def most(self) -> int:
        return settings.LIMITS.get(self.name, self.default)


class Quota(Limit):
    """A limit past which a request is refused, with a message that may name the number `most`."""

    def __init__(
        self, name: str, default: int, message: StrOrPromise, kind: Refusal = Refusal.LIMIT
    ) -> None:
        super().__init__(name, default)
        self.message, self.kind = message, kind

    def enforce(self, total: int, message: StrOrPromise | None = None, **arguments: object) -> None:
        """Raise RefusalError if `total`, the count with this request included, is too many."""
        if total > self.most:
            message = self.message if message is None else message
            raise RefusalError(self.kind, message, most=self.most, **arguments)


class ConcurrencyLimit(Quota):
    """The most that an address may hold at once in this process. For the event loop only."""

    def __init__(self, name: str, default: int, message: StrOrPromise) -> None:
        super().__init__(name, default, message)
        self._holders: dict[str, set[object]] = {}

    def take(self, address: str, holder: object) -> None:
        """Take a place. Raises RefusalError if the address has none left."""
        holders = self._holders.setdefault(address, set())
        self.enforce(len(holders) + 1)
        holders.add(holder)

    def leave(self, address: str, holder: object) -> None:
        """Give up a place, if the holder has one."""
        holders = self._holders.get(address, set())
        holders.discard(holder)
        if not holders:
            self._holders.pop(address, None)


class Rate(Limit):
    """The most times in a window. It is counted in Django's cache, so it holds across processes.

    `too_fast` is a plural message whose number is `most`.
    """

    def __init__(self, name: str, default: int, seconds: int, too_fast: StrOrPromise) -> None:
        super().__init__(name, default)
        self.seconds, self.too_fast = seconds, too_fast

    def spend(self, who: object, *, people: int = 1) -> None:
        """Count one use. Raises RefusalError if that is one too many."""
        key, seconds_left = self._window_of(who)
        try:
            used = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        except ValueError:  # the cache lost it between the two calls
            used = 1
        if used > self.most * people:
            refusal = RefusalError(Refusal.LIMIT, self.too_fast, most=self.most * people)
            refusal.retry_after = seconds_left
            raise refusal

    def refund(self, who: object) -> None:
        """Take back the use that `spend` has just counted."""
        with suppress(ValueError):
            cache.decr(self._window_of(who)[0])

    def _window_of(self, who: object) -> tuple[str, int]:
        """Its count's key and its seconds left. Each has its own key, as Redis can revive one."""
        # A window opens at its first use. On the clock's minute, a burst could straddle two.
        opened = cache.get_or_set(f"window:{self.name}:{who}", time.time, self.seconds) or 0
        # Redis expires keys by its own machine's clock, which may have been set back.
        age = time.time() - opened
        overstayed, seconds_left = int(age / self.seconds), self.seconds - age % self.seconds
        return f"uses:{self.name}:{who}:{opened}:{overstayed}", math.ceil(seconds_left)
