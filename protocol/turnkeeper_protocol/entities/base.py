"""What every entity is made of."""

from msgspec import Struct


class View(Struct, frozen=True, gc=False):
    """An entity as one audience sees it."""
