"""The browser app's files. All are read once, so a request's path never reaches the file system."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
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


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, WebFile]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}/{entry.name}")
        elif content_type := _CONTENT_TYPES.get(entry.name.rpartition(".")[2]):
            body = entry.read_bytes()
            etag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
            yield f"{prefix}/{entry.name}", WebFile(content_type, body, gzip.compress(body), etag)


class WebFiles:
    def __init__(self) -> None:
        self._files = dict(_read(files("turnkeeper") / "web", "/app"))

    def find(self, path: str) -> WebFile | None:
        """Every page is the same file: the app reads the address itself."""
        return self._files.get("/app/index.html" if _PAGE.fullmatch(path) else path)
