"""The seats that this user has had, so that the same link leads back to the same seat."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from ..links import Link


class SavedSeat(NamedTuple):
    name: str
    token: str
    path: Path


def _folder(link: Link) -> Path:
    room = hashlib.sha256(f"{link.server} {link.room}".encode()).hexdigest()[:24]
    return user_state_path("turnkeeper", appauthor=False) / "seats" / room


def saved_seats(link: Link) -> list[SavedSeat]:
    """The latest first. A file that cannot be read is passed over."""
    found = []
    for path in _folder(link).glob("*.json"):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            saved = json.loads(path.read_bytes())
            found.append((path.stat().st_mtime_ns, SavedSeat(str(saved["name"]), str(saved["token"]), path)))
    return [seat for _, seat in sorted(found, reverse=True)]


def save_seat(link: Link, seat: str, name: str, token: str) -> bool:
    """Each seat has a file of its own, which only this user can read. False if it cannot be written."""
    path = _folder(link) / f"{hashlib.sha256(seat.encode()).hexdigest()[:24]}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump({"name": name, "token": token}, file)
    except OSError:
        return False
    return True
