"""Fetches a room's export."""

import base64
from typing import NamedTuple

from ._table import Table


class Download(NamedTuple):
    name: str
    """A file name for it."""
    data: bytes


async def download(table: Table) -> Download:
    """For a GM: the whole room as one file, which `restore` takes on any server."""
    parts = [await table.export()]
    while parts[-1].next:
        parts.append(await table.export(parts[-1].next))
    pieces: list[str | bytes] = [part.data for part in parts]
    data = b"".join(base64.b64decode(piece) if isinstance(piece, str) else piece for piece in pieces)
    return Download(parts[0].name or "room.turnkeeper", data)
