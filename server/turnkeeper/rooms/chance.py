"""Dice and ids from the operating system's randomness."""

import os
from itertools import chain

ID_LENGTH = 10
_LETTERS = b"abcdefghijklmnopqrstuvwxyz234567" * 8
"""One for each value of a byte, so all are equally likely."""


def _some_ids() -> list[str]:
    letters = os.urandom(100 * ID_LENGTH).translate(_LETTERS).decode()
    return [letters[start : start + ID_LENGTH] for start in range(0, len(letters), ID_LENGTH)]


def _some_words() -> memoryview:
    return memoryview(os.urandom(1024)).cast("I")


class SystemChance:
    """Reads randomness in blocks, since a system call for each die would cost more than the rule that rolls it."""

    def __init__(self) -> None:
        self._ids = chain.from_iterable(iter(_some_ids, None))
        self._words = chain.from_iterable(iter(_some_words, None))

    def die(self, sides: int) -> int:
        fair = 2**32 - 2**32 % sides
        while (word := next(self._words)) >= fair:
            pass
        return word % sides + 1

    def id(self) -> str:
        return next(self._ids)
