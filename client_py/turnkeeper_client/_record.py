"""The server's data, whatever fields it has. It is never checked, so what a newer server adds is simply there too."""

import copy
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, get_args, get_origin, get_type_hints

Reader = Callable[[Any], Any]


class Record(dict[str, Any]):
    """An entity, an event or a result: a dict whose keys can be read as attributes too."""

    __slots__ = ()
    _defaults: ClassVar[dict[str, Any]] = {}

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        if name in self._defaults:
            return copy.copy(self._defaults[name])
        raise AttributeError(f"There is no {name!r} here, only {', '.join(self) or 'nothing'}")


def wrap(value: Any) -> Any:
    if isinstance(value, dict):
        return Record({key: wrap(item) for key, item in value.items()})
    return [wrap(item) for item in value] if isinstance(value, list) else value


# A type checker is not shown `Record.__getattr__`, so that it catches a misspelt field.
if TYPE_CHECKING:
    _Attributes = dict[str, Any]
else:
    _Attributes = Record


class Typed(_Attributes):
    """A record whose fields are declared. One that the server left out reads as its default."""

    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        own = {name: vars(cls)[name] for name in cls.__annotations__ if name in vars(cls)}
        cls._defaults = cls._defaults | own
        for name in own:
            delattr(cls, name)  # A class attribute would hide the record's own value.


class Event(Typed):
    """Something that happened. An event of a type that this SDK does not know is of this class alone."""

    type: str
    seq: int
    text: str
    at: int = 0
    undone: bool = False


EVENT_TYPES: dict[str, type[Event]] = {}
"""Filled in by `types.py`."""


def read_event(event: dict[str, Any]) -> Event:
    typed: Event = read_as(EVENT_TYPES.get(event.get("type", ""), Event), event)
    return typed


def read_as(kind: type[Typed], value: Any) -> Any:
    if not isinstance(value, dict):
        return wrap(value)
    readers = _readers(kind)
    return kind({name: readers.get(name, wrap)(each) for name, each in value.items()})


def read_as_one_of(kinds: Sequence[type[Typed]], value: Any) -> Any:
    """An entity has no tag, so it is read as the class whose fields are nearest to its own."""
    if not kinds or not isinstance(value, dict):
        return wrap(value)

    def distance(kind: type[Typed]) -> tuple[int, int]:
        declared = _readers(kind).keys()
        return len(value.keys() - declared), len(declared - value.keys())

    return read_as(kinds[0] if len(kinds) == 1 else min(kinds, key=distance), value)


@functools.cache
def _readers(kind: type[Typed]) -> dict[str, Reader]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items() if not name.startswith("_")}


def _reader(hint: Any) -> Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Event:
        return read_event
    if origin is list and (item := _reader(parts[0])) is not wrap:
        return lambda value: [item(each) for each in value] if isinstance(value, list) else wrap(value)
    if origin is dict and (member := _reader(parts[1])) is not wrap:
        return lambda value: (
            Record({k: member(v) for k, v in value.items()}) if isinstance(value, dict) else wrap(value)
        )
    if origin in (list, dict):
        return wrap
    if kinds := [each for each in parts or [hint] if isinstance(each, type) and issubclass(each, Typed)]:
        return functools.partial(read_as_one_of, kinds)
    return next((reader for part in parts if (reader := _reader(part)) is not wrap), wrap)
