"""The browser app and the protocol's documents. All are read once, so a request's path never reaches the disk."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        *[f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect")],
        *[f"{kind} 'none'" for kind in ("base-uri", "form-action", "frame-ancestors", "trusted-types")],
        "require-trusted-types-for 'script'",
    ]
)
_CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
}
_PAGE = re.compile(r"/|/(join|watch|room)/[^/]+(/[^/]*)?")


class WebFile(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes
    etag: str


def _load(entry: Traversable, content_type: str) -> WebFile:
    body = entry.read_bytes()
    return WebFile(content_type, body, gzip.compress(body), f'W/"{hashlib.sha256(body).hexdigest()[:20]}"')


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, WebFile]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}/{entry.name}")
        elif content_type := _CONTENT_TYPES.get(entry.name.rpartition(".")[2]):
            yield f"{prefix}/{entry.name}", _load(entry, content_type)


def _documents() -> Iterator[tuple[str, WebFile]]:
    """A wheel has them inside the package, and a checkout in `protocol/`."""
    packed = files("turnkeeper") / "documents"
    folder = packed if packed.is_dir() else Path(__file__).parents[3] / "protocol"
    for name in ("schema.json", "asyncapi.json"):
        yield f"/{name}", _load(folder / name, "application/json")


class WebFiles:
    def __init__(self) -> None:
        self._files = dict(_read(files("turnkeeper") / "web", "/app")) | dict(_documents())

    def find(self, path: str) -> WebFile | None:
        """Every page is the same file: the app reads the address itself."""
        return self._files.get("/app/index.html" if _PAGE.fullmatch(path) else path)
