"""The rulebooks, and the procedures that they share. Nothing outside this package asks which book a room uses."""

from turnkeeper.engine.rulebook import Rulebook

from .fortune import FORTUNE

RULEBOOKS: dict[str, Rulebook] = {book.name: book for book in (FORTUNE,)}
