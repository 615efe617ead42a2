"""Reads a socket a slice at a time.

One read can hold 40,000 tiny frames, which the library would parse in one go, before any limit of ours had seen them.
"""

import time

from .heartbeat import PingedConnection
from .limits import Allowance

SLICE_BYTES = 1024
MAX_UNSENT_BYTES = 64 * 1024 * 1024
"""The library answers every WebSocket ping, whether or not the answers are read."""


class PacedConnection(PingedConnection):
    account: tuple[Allowance, str] | None = None
    """Who pays for the parsing, once the handshake has told the caller's address."""
    _unread: bytearray | None = None

    def data_received(self, data: bytes) -> None:
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()
        elif self._unread is not None:
            self._unread += data
            self.transport.pause_reading()
        elif len(data) <= SLICE_BYTES:
            super().data_received(data)
        else:
            self._unread = bytearray(data)
            self.transport.pause_reading()
            self._read_a_slice()

    def _read_a_slice(self) -> None:
        if self._unread is None or self.transport.is_closing():
            return
        if not self._unread:
            self._unread = None
            if not self.recv_messages.paused:
                self.transport.resume_reading()
            return
        if self.account and (wait := self.account[0].wait(self.account[1], 0)) > 0:
            self.loop.call_later(wait, self._read_a_slice)
            return
        data = bytes(self._unread[:SLICE_BYTES])
        del self._unread[:SLICE_BYTES]
        started = time.thread_time()
        super().data_received(data)
        if self.account:
            self.account[0].count(self.account[1], time.thread_time() - started)
        self.loop.call_soon(self._read_a_slice)

    def eof_received(self) -> None:
        self._unread = None  # No answer could reach the client, which will send it all again.
        super().eof_received()
