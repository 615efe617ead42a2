"""Opens a store for an operator's command, beside any server that is running on it."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from .base import CannotOpen, Store
from .opening import open_store
from .private_redis import _socket_path
from .redis_store import RedisStore
from .sqlite_store import SqliteStore


def _is_served(folder: Path) -> bool:
    try:
        with FileLock(folder / "lock", timeout=0):
            return False
    except Timeout:
        return True
    except OSError:
        return False  # Opening it will name the cause.


@contextlib.asynccontextmanager
async def visit_store(redis_url: str | None, folder: Path, *, create: bool = False) -> AsyncIterator[Store]:
    """Raises `CannotOpen`. Every write checks the room's head, so a server and a visitor cannot undo each other."""
    folder = folder.expanduser().resolve()  # noqa: ASYNC240
    sqlite_file, redis_folder = folder / "rooms.sqlite3", folder / "redis"
    used = sqlite_file.exists() or redis_folder.exists()
    if not (redis_url or used or create):
        raise CannotOpen(f"No server has kept rooms in {folder}. Give the --data or --redis that yours runs with.")
    if redis_url or not used or not _is_served(folder):
        async with open_store(redis_url, folder) as store:
            yield store
        return
    if sqlite_file.exists():
        store = SqliteStore(sqlite_file)
    else:
        store = await RedisStore.open(f"unix://{quote(str(_socket_path(redis_folder)))}")
        store.description = f"a private Redis in {folder}"
    try:
        yield store
    finally:
        await store.close()
