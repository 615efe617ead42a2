"""A file that arrives in chunks. It takes effect whole, with the command that names it, or not at all."""

import asyncio

from turnkeeper_protocol.commands import ImportCreatures
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.frames import Chunk
from turnkeeper_protocol.sheets import StatBlock
from turnkeeper_protocol.values import MAX_UPLOAD_BYTES

from turnkeeper.importers import read_creatures


class Upload:
    """A connection has one at a time: a chunk with index 0 starts the next."""

    def __init__(self, id: str) -> None:
        self._id = id
        self._data = bytearray()
        self._chunks = 0
        self._fault: str | None = None

    def add(self, chunk: Chunk) -> None:
        if self._fault:
            return
        if (chunk.upload, chunk.index) != (self._id, self._chunks):
            self._fault = f"chunk {self._chunks} was expected, and another came"
        elif len(self._data) + len(chunk.data) > MAX_UPLOAD_BYTES:
            self._fault = f"a file has at most {MAX_UPLOAD_BYTES // 2**20} MB"
        else:
            self._data += chunk.data
            self._chunks += 1

    async def creatures(self, command: ImportCreatures) -> list[StatBlock] | Refusal:
        fault = self._fault
        if not fault and (command.upload != self._id or command.size != len(self._data)):
            fault = f"{len(self._data) if command.upload == self._id else 0} of its {command.size} bytes came"
        if fault:
            return Refusal(ErrorCode.BAD_REQUEST, f"args.upload: {fault}.")
        try:
            return await asyncio.to_thread(read_creatures, bytes(self._data))
        except Refusal as refusal:
            return refusal
