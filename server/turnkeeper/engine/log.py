"""The stored form of entities and of log entries.

An entry holds results, never a command to run again: its events, the changed entities and their former values.
"""

import functools
from typing import Any

import msgspec
from msgspec import Raw, Struct

from turnkeeper_protocol.errors import ErrorCode, Refusal

from .entities import Entity, entity_kinds
from .sight import Told
from .state import Changes

FORMAT = 1

pack = msgspec.msgpack.Encoder().encode


class Entry(Struct, gc=False):
    format: int
    parent: str
    """The cursor of the entry before."""
    cursor: str
    """Its `seq` and a token. After a failover the same number can name another entry, but not the same token."""
    at: int
    seat: str | None
    do: str
    told: list[Told]
    after: dict[str, Raw]
    before: dict[str, Raw]

    @property
    def seq(self) -> int:
        return seq_of(self.cursor)


class _Formatted(Struct):
    format: int


def seq_of(cursor: str) -> int:
    """0 for a cursor that names no entry."""
    number = cursor.partition(".")[0]
    return int(number) if number.isascii() and number.isdigit() and len(number) < 16 else 0


def check_format(stored: int) -> None:
    if stored > FORMAT:
        raise Refusal(
            ErrorCode.NEWER_FORMAT,
            f"This room is stored in format {stored}, and this server reads up to {FORMAT}. Upgrade the server.",
        )


def unpack_entry(data: bytes) -> Entry:
    check_format(_decoder(_Formatted).decode(data).format)
    entry: Entry = _decoder(Entry).decode(data)
    return entry


def unpack_entities(packed: dict[str, Raw] | dict[str, bytes]) -> Changes:
    return {key: unpack_entity(key, data) for key, data in packed.items()}


def unpack_entity(key: str, data: Raw | bytes) -> Entity | None:
    entity: Entity | None = _entity_decoder(key.partition("/")[0]).decode(data)
    return entity


@functools.cache
def _entity_decoder(prefix: str) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(entity_kinds()[prefix] | None)


@functools.cache
def _decoder(kind: type) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(kind)
