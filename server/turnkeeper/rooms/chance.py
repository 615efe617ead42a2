"""Dice and ids from the operating system's randomness."""

import base64
import os
from collections.abc import Iterator


def _ids() -> Iterator[str]:
    while True:
        letters = base64.b32encode(os.urandom(1000)).decode().lower()
        yield from [letters[start : start + 10] for start in range(0, len(letters), 10)]


def _words() -> Iterator[int]:
    while True:
        yield from memoryview(os.urandom(1024)).cast("I")


class SystemChance:
    """Reads randomness in blocks, since a system call for each die would cost more than the rule that rolls it."""

    def __init__(self) -> None:
        self._ids = _ids()
        self._words = _words()

    def die(self, sides: int) -> int:
        fair = 2**32 - 2**32 % sides
        while (word := next(self._words)) >= fair:
            pass
        return word % sides + 1

    def id(self) -> str:
        return next(self._ids)
