"""A client's WebSocket frames. With a library's, a load generator costs more than the server and cannot saturate it."""

import struct

TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A


def framed(kind: int, data: bytes) -> bytes:
    size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack("!BH", 0xFE, len(data))
    return bytes([kind]) + size + bytes(4) + data  # A mask of zeros leaves the data as it is.
