"""A blocking client for Locust, which patches sockets and so cannot use the async SDK."""

import itertools
import socket
from collections import deque
from typing import Any

import msgpack
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.typing import Subprotocol
from websockets.uri import parse_uri


class Seat:
    def __init__(self, url: str, opening: dict[str, Any]) -> None:
        uri = parse_uri(f"{url}/ws")
        self._socket = socket.create_connection((uri.host, uri.port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol = ClientProtocol(uri, subprotocols=[Subprotocol("turnkeeper.v1.msgpack")], max_size=None)
        self._frames: deque[dict[str, Any]] = deque()
        self._ids = itertools.count()
        self._protocol.send_request(self._protocol.connect())
        while self._protocol.state is not State.OPEN:
            self._read()
        self._send(opening)
        self.welcome = self._next()
        self.view: dict[str, Any] = self.welcome["view"]
        self.seq: int = self.welcome["seq"]

    def command(self, do: str, **args: Any) -> dict[str, Any]:
        """Give the update that acknowledges it."""
        id = str(next(self._ids))
        self._send({"type": "command", "id": id, "do": do, "args": args})
        while (frame := self._next()).get("ack") != id:
            pass
        return frame

    def catch_up(self, seq: int) -> None:
        while self.seq < seq:
            self._next()

    def close(self) -> None:
        self._socket.close()

    def _next(self) -> dict[str, Any]:
        while not self._frames:
            self._read()
        frame = self._frames.popleft()
        if frame["type"] == "error":
            raise RuntimeError(f"{frame['code']}: {frame['message']}")
        if frame["type"] == "update":
            self.seq = frame["seq"]
            for key, entity in frame["patch"].items():
                if entity is None:
                    del self.view[key]
                else:
                    self.view[key] = entity
        return frame

    def _send(self, frame: dict[str, Any]) -> None:
        self._protocol.send_binary(msgpack.packb(frame))
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._socket.sendall(data)

    def _read(self) -> None:
        self._flush()
        data = self._socket.recv(65_536)
        if not data:
            raise ConnectionError("The server closed the connection")
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.BINARY:
                self._frames.append(msgpack.unpackb(event.data))
