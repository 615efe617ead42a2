"""Writes frames to one WebSocket without waiting for it, so that a slow client never holds up a room."""

import asyncio
import contextlib
import struct

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from turnkeeper_protocol.codec import CODECS, JSON
from turnkeeper_protocol.errors import CloseCode

MAX_BACKLOG_BYTES = 2 * 1024 * 1024
MAX_REASON_BYTES = 123
_OPEN = State.OPEN
_medium_header = struct.Struct("!BBH").pack


class SocketWire:
    __slots__ = ("_closing", "_first_byte", "_largest", "_socket", "codec", "stalled")

    def __init__(self, socket: ServerConnection) -> None:
        self.codec = CODECS.get(socket.subprotocol or "", JSON)
        self._socket = socket
        self._first_byte = 0x82 if self.codec.binary else 0x81
        self._largest = 0
        self.stalled = False
        self._closing: asyncio.Task[None] | None = None

    def write(self, data: bytes) -> None:
        """A server's frames are neither masked nor compressed, so a header is all that they need."""
        transport = self._socket.transport
        if self._socket.protocol.state is not _OPEN or transport.is_closing():
            return None
        # The library would buffer for a stalled reader without limit. The largest frame is allowed on top, so that a
        # welcome of any size gets through.
        if transport.get_write_buffer_size() > MAX_BACKLOG_BYTES + self._largest:
            self.stalled = True
            return transport.abort()
        size = len(data)
        if size > self._largest:
            self._largest = size
        if size < 126:
            header = bytes((self._first_byte, size))
        elif size < 65_536:
            header = _medium_header(self._first_byte, 126, size)
        else:
            header = struct.pack("!BBQ", self._first_byte, 127, size)
        transport.write(header + data)

    def close(self, code: CloseCode, reason: str) -> None:
        if self._closing is None:
            short = reason.encode()[:MAX_REASON_BYTES].decode(errors="ignore")
            self._closing = asyncio.create_task(self._socket.close(code, short))

    async def closed(self) -> None:
        """Wait for a close that has been asked for. The client's answer to it lies behind any frames still unread."""
        if self._closing:
            with contextlib.suppress(ConnectionClosed):
                async for _ in self._socket:
                    pass
            await self._closing
