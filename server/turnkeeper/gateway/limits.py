"""Limits on rates, connections and CPU time, each counted by this node alone."""

import contextlib
import hmac
import time
import types
from collections import Counter
from collections.abc import Callable, Coroutine, Generator, Hashable, Iterator
from itertools import islice
from typing import Any, TypeVar

from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.frames import Create, Opening, Restore

from .settings import Settings

MAX_TRACKED = 50_000
CPU_SHARE = 0.2
CPU_BURST_SECONDS = 3

T = TypeVar("T")


class Allowance:
    """A token bucket for each key."""

    def __init__(self, what: str, *, per_second: float, burst: float, enabled: bool) -> None:
        self._what = what
        self._interval = 1 / per_second if enabled else 0
        self._span = burst / per_second
        self._full_at: dict[Hashable, float] = {}

    def wait(self, key: Hashable, amount: float = 1) -> float:
        """Seconds until there is that much. It is negative if there is more."""
        return self._full_at.get(key, 0) + amount * self._interval - self._span - time.monotonic()

    def check(self, key: Hashable, amount: float = 1) -> None:
        if (wait := self.wait(key, amount)) > 0:
            raise Refusal(ErrorCode.RATE_LIMITED, f"Too many {self._what}. Try again in {max(wait, 0.1):.1f} s.")

    def count(self, key: Hashable, amount: float = 1) -> None:
        now, full_at = time.monotonic(), self._full_at
        former = full_at.pop(key, None)
        if former is None and full_at:
            # A full bucket says nothing, so each new key clears out up to two: memory follows the keys in use.
            for oldest in [*islice(full_at, 2)]:
                if full_at[oldest] < now or len(full_at) >= MAX_TRACKED:
                    del full_at[oldest]
        full_at[key] = max(former or 0, now) + amount * self._interval

    def take(self, key: Hashable) -> None:
        if self._interval:
            self.check(key)
            self.count(key)


@types.coroutine
def metered(work: Coroutine[Any, Any, T], cpu: Allowance, key: Hashable) -> Generator[Any, Any, T]:
    """Await some work, and charge the CPU time of its own steps: not what other tasks use while it waits."""
    advance: Callable[[Any], Any] = work.send
    given: BaseException | None = None
    spent = 0.0
    try:
        while True:
            started = time.thread_time()
            try:
                awaited = advance(given)
            except StopIteration as finished:
                result: T = finished.value
                return result
            finally:
                spent += time.thread_time() - started
            try:
                advance, given = work.send, (yield awaited)
            except BaseException as error:
                advance, given = work.throw, error
    finally:
        cpu.count(key, spent)


class Limits:
    def __init__(self, settings: Settings, *, enabled: bool) -> None:
        self.enabled = enabled
        self.frames = Allowance("commands", per_second=50, burst=300, enabled=enabled)
        self.new_rooms = Allowance("new rooms", per_second=0.5, burst=60, enabled=enabled)
        self.wrong_codes = Allowance("wrong room codes or host keys", per_second=1, burst=60, enabled=enabled)
        self.cpu = Allowance("costly requests", per_second=CPU_SHARE, burst=CPU_BURST_SECONDS, enabled=enabled)
        self.reading = Allowance("frames", per_second=CPU_SHARE, burst=0.5, enabled=enabled)
        self.connections = 0
        self._by_address: Counter[str] = Counter()
        self._settings = settings

    @contextlib.contextmanager
    def connected(self, address: str) -> Iterator[None]:
        most = self._settings.max_connections_per_address
        if self.connections >= self._settings.max_connections:
            raise Refusal(ErrorCode.RATE_LIMITED, "This server has all the connections that it can take. Try again.")
        if self.enabled and self._by_address[address] >= most:
            raise Refusal(ErrorCode.RATE_LIMITED, f"One address may have {most} connections. Close some first.")
        self.connections += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.connections -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def admit(self, address: str, opening: Opening) -> None:
        """Raises `Refusal` for a first frame that is not to be acted on."""
        self.wrong_codes.check(address)
        self.cpu.check(address, 0)
        if isinstance(opening, Create | Restore):
            wanted, given = self._settings.host_key, (opening.host_key or "").strip()
            if wanted and not hmac.compare_digest(given.encode(), wanted.encode()):
                self.wrong_codes.count(address)
                problem = "That is not this server's host key." if given else "Making a room here takes a host key."
                raise Refusal(ErrorCode.FORBIDDEN, f"{problem} Ask whoever runs the server.")
            self.new_rooms.take(address)
