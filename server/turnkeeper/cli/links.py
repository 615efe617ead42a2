"""Addresses as people paste them: a server's, an invitation, or a seat's private link."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from turnkeeper_protocol.errors import ErrorCode, Refusal

DEFAULT_SERVER = "http://localhost:8765"
_SCHEMES = {"ws": "http", "wss": "https", "http": "http", "https": "https"}
_PAGE = re.compile(r"(.*)/(join|watch|room)/([^/]+)(?:/[^/]*)?")
_CODE = re.compile(r"[A-Za-z0-9]{4}[ -]?[A-Za-z0-9]{4}")


class Link(NamedTuple):
    server: str
    room: str
    token: str | None = None
    watching: bool = False

    def __str__(self) -> str:
        """As the browser app takes it. The token is in the fragment, which a browser does not send."""
        return f"{self.server}/join/{self.room}" + (f"#seat={self.token}" if self.token else "")


def read_server(text: str) -> str:
    """The server's HTTP address, without a closing slash. Raises `Refusal`."""
    try:
        parts = urlsplit(text.strip() if "://" in text else f"http://{text.strip()}")
        if parts.scheme in _SCHEMES and parts.hostname and parts.port != 0:
            return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/ws')}"
    except ValueError:
        pass
    shown = text.partition("#")[0]
    raise Refusal(ErrorCode.BAD_REQUEST, f"{shown!r} is not a server's address, such as {DEFAULT_SERVER}.")


def read_link(text: str, server: str) -> Link:
    """A bare room code is on `server`. Raises `Refusal`."""
    text = text.strip()
    if _CODE.fullmatch(text):
        return Link(read_server(server), re.sub("[ -]", "", text).upper())
    address, _, fragment = text.partition("#")
    page = _PAGE.fullmatch(address.partition("?")[0].rstrip("/"))
    if page is None:
        example = f"{DEFAULT_SERVER}/join/K7QM2XPD"
        raise Refusal(ErrorCode.BAD_REQUEST, f"{address!r} is neither a room's code nor a link, such as {example}.")
    token = parse_qs(fragment).get("seat", [""])[0]
    return Link(read_server(page[1]), re.sub("[ -]", "", unquote(page[3])).upper(), token or None, page[2] == "watch")
