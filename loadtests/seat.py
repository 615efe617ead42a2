"""A blocking client for Locust, which patches sockets and so cannot use the async SDK.

It reads as little of each message as it can.
"""

import contextlib
import functools
import itertools
import random
import re
import socket
import ssl
import time
from typing import Any

import msgspec
from websockets.client import ClientProtocol
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from loadtests.framing import BINARY, CLOSE, PING, PONG, framed


class Frame(msgspec.Struct):
    type: str
    seq: int = 0
    cursor: str = ""
    room: str = ""
    seat: str = ""
    token: str = ""
    ack: str = ""
    code: str = ""
    message: str = ""
    result: dict[str, Any] = {}
    patch: dict[str, msgspec.Raw] = {}


_decode = msgspec.msgpack.Decoder(Frame).decode
_encode = msgspec.msgpack.Encoder().encode
_NULL = msgspec.Raw(_encode(None))
_tls = functools.cache(ssl.create_default_context)


class TryAgain(RuntimeError):
    pass


class Seat:
    def __init__(self, url: str, opening: dict[str, Any]) -> None:
        self._url = re.sub("^http", "ws", url.strip()).rstrip("/").removesuffix("/ws")
        self._ids = itertools.count()
        self.patched: dict[str, msgspec.Raw] = {}
        """Every entity that has come in a patch, undecoded."""
        self._connect(opening)

    def _connect(self, opening: dict[str, Any]) -> None:
        room = opening.get("room")
        uri = parse_uri(f"{self._url}/ws" + (f"?room={room}" if room else ""))
        self._socket = socket.create_connection((uri.host, uri.port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if uri.secure:
            self._socket = _tls().wrap_socket(self._socket, server_hostname=uri.host)
        self._socket.sendall(
            ClientProtocol(uri, subprotocols=[Subprotocol("turnkeeper.v1.msgpack")]).connect().serialize()
        )
        self._buffer = b""
        while b"\r\n\r\n" not in self._buffer:
            self._receive()
        answer, _, self._buffer = self._buffer.partition(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(f"{self._url} answered {answer.splitlines()[0].decode(errors='replace')}")
        self._write(BINARY, _encode(opening))
        welcome = self._next()
        self.room, self.id, self._token = welcome.room, welcome.seat, welcome.token

    def resume(self) -> None:
        """Like a real client, it tries again after a pause when it is told to."""
        opening = {"type": "resume", "room": self.room, "token": self._token, "since": self._cursor}
        for longest_pause in (1, 2, 4, 8, 8):
            with contextlib.suppress(TryAgain):
                return self._connect(opening)
            self.close()
            time.sleep(random.uniform(0, longest_pause))
        self._connect(opening)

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
            raise (TryAgain if frame.code in ("unavailable", "rate_limited") else RuntimeError)(frame.message)
        if frame.cursor:
            self.seq, self._cursor = frame.seq, frame.cursor
            for key, entity in frame.patch.items():
                if entity == _NULL:
                    self.patched.pop(key, None)
                else:
                    self.patched[key] = entity
        return frame

    def _write(self, kind: int, data: bytes) -> None:
        self._socket.sendall(framed(kind, data))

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
