"""A blocking client for Locust, which patches sockets and so cannot use the async SDK.

It frames messages itself and reads as little of them as it can. With a library's parser the load generator costs more
than the server, and cannot saturate it.
"""

import itertools
import socket
import struct
from typing import Any

import msgspec
from websockets.client import ClientProtocol
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

BINARY, CLOSE, PING, PONG = 0x82, 0x88, 0x89, 0x8A


class Frame(msgspec.Struct):
    type: str
    seq: int = 0
    room: str = ""
    ack: str = ""
    message: str = ""
    result: dict[str, Any] = {}
    patch: dict[str, msgspec.Raw] = {}


_decode = msgspec.msgpack.Decoder(Frame).decode
_encode = msgspec.msgpack.Encoder().encode
_NULL = msgspec.Raw(_encode(None))


class Seat:
    def __init__(self, url: str, opening: dict[str, Any]) -> None:
        uri = parse_uri(f"{url}/ws")
        self._socket = socket.create_connection((uri.host, uri.port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(
            ClientProtocol(uri, subprotocols=[Subprotocol("turnkeeper.v1.msgpack")]).connect().serialize()
        )
        self._buffer = b""
        while b"\r\n\r\n" not in self._buffer:
            self._receive()
        self._buffer = self._buffer.partition(b"\r\n\r\n")[2]
        self._ids = itertools.count()
        self.patched: dict[str, msgspec.Raw] = {}
        """Every entity that has come in a patch, undecoded."""
        self._write(BINARY, _encode(opening))
        welcome = self._next()
        self.room, self.seq = welcome.room, welcome.seq

    def entity(self, key: str) -> Any:
        return msgspec.msgpack.decode(self.patched[key])

    def command(self, do: str, **args: Any) -> Frame:
        """Give the update that acknowledges it."""
        id = str(next(self._ids))
        self._write(BINARY, _encode({"type": "command", "id": id, "do": do, "args": args}))
        while (frame := self._next()).ack != id:
            pass
        return frame

    def catch_up(self, seq: int) -> None:
        while self.seq < seq:
            self._next()

    def close(self) -> None:
        self._socket.close()

    def _next(self) -> Frame:
        frame = _decode(self._message())
        if frame.type == "error":
            raise RuntimeError(frame.message)
        if frame.type == "update":
            self.seq = frame.seq
            for key, entity in frame.patch.items():
                if entity == _NULL:
                    self.patched.pop(key, None)
                else:
                    self.patched[key] = entity
        return frame

    def _write(self, kind: int, data: bytes) -> None:
        size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack("!BH", 0xFE, len(data))
        self._socket.sendall(bytes([kind]) + size + bytes(4) + data)  # A mask of zeros leaves the data as it is.

    def _message(self) -> bytes:
        while True:
            kind, size = self._take(2)
            if size >= 126:
                size = int.from_bytes(self._take(2 if size == 126 else 8))
            data = self._take(size)
            if kind == BINARY:
                return data
            if kind == CLOSE:
                raise ConnectionError(f"The server closed the connection: {data[2:].decode()}")
            if kind == PING:
                self._write(PONG, data)

    def _take(self, size: int) -> bytes:
        while len(self._buffer) < size:
            self._receive()
        data, self._buffer = self._buffer[:size], self._buffer[size:]
        return data

    def _receive(self) -> None:
        data = self._socket.recv(65_536)
        if not data:
            raise ConnectionError("The server closed the connection")
        self._buffer += data
