"""What every stored entity is made of."""

from typing import ClassVar, Self

from msgspec import Struct


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    """A piece of an entity."""


class Entity(Part, frozen=True):
    """One that a room has at most one of."""

    prefix: ClassVar[str]

    @property
    def key(self) -> str:
        return self.prefix

    def restored(self, current: Self) -> Self:
        """This former value as an undo puts it back, keeping whatever of `current` an undo leaves alone."""
        return self


class Member(Entity, frozen=True):
    """One of many of its kind."""

    id: str

    @property
    def key(self) -> str:
        return f"{self.prefix}/{self.id}"


def entity_kinds(base: type[Entity] = Entity) -> dict[str, type[Entity]]:
    """Every kind of entity that is loaded, by prefix."""
    kinds = {base.prefix: base} if hasattr(base, "prefix") else {}
    for kind in base.__subclasses__():
        kinds |= entity_kinds(kind)
    return kinds
