"""Rate limits, each counted by this node alone."""

import time
from collections.abc import Hashable

from turnkeeper_protocol.errors import ErrorCode, Refusal

MAX_TRACKED = 50_000


class Allowance:
    """A token bucket for each key."""

    def __init__(self, what: str, *, per_second: float, burst: int, enabled: bool) -> None:
        self._what = what
        self._interval = 1 / per_second if enabled else 0
        self._span = burst / per_second
        self._full_at: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        wait = self._full_at.get(key, 0) + self._interval - self._span - time.monotonic()
        if wait > 0:
            raise Refusal(ErrorCode.RATE_LIMITED, f"Too many {self._what}. Try again in {max(wait, 0.1):.1f} s.")

    def count(self, key: Hashable) -> None:
        self._full_at[key] = max(self._full_at.pop(key, 0), time.monotonic()) + self._interval
        if len(self._full_at) > MAX_TRACKED:
            del self._full_at[next(iter(self._full_at))]

    def take(self, key: Hashable) -> None:
        if self._interval:
            self.check(key)
            self.count(key)


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self.frames = Allowance("commands", per_second=50, burst=300, enabled=enabled)
        self.new_rooms = Allowance("new rooms", per_second=0.5, burst=60, enabled=enabled)
        self.wrong_codes = Allowance("wrong room codes", per_second=1, burst=60, enabled=enabled)
