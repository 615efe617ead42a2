"""Chooses and opens the store."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from filelock import FileLock, Timeout

from .base import CannotOpen, Store
from .private_redis import find_program, private_redis
from .redis_store import RedisStore
from .sqlite_store import SqliteStore


@contextlib.asynccontextmanager
async def open_store(redis_url: str | None, folder: Path, *, replicas: int = 0) -> AsyncIterator[Store]:
    """That Redis, or else the data folder. Raises `CannotOpen`."""
    async with contextlib.AsyncExitStack() as stack:
        try:
            store = await (RedisStore.open(redis_url, replicas=replicas) if redis_url else _open_folder(stack, folder))
        except OSError as error:
            raise CannotOpen(f"Cannot use the data folder {folder}: {error.strerror or error}.") from None
        stack.push_async_callback(store.close)
        yield store


async def _open_folder(stack: contextlib.AsyncExitStack, folder: Path) -> Store:
    """A folder keeps the kind of store that it started with."""
    folder = _lock(stack, folder)
    program, redis_folder, sqlite_file = find_program(), folder / "redis", folder / "rooms.sqlite3"
    if sqlite_file.exists() or not (program or redis_folder.exists()):
        return SqliteStore(sqlite_file)
    if program is None:
        raise CannotOpen(f"{folder} holds rooms in Redis, and neither redis-server nor valkey-server is on PATH.")
    redis_folder.mkdir(mode=0o700, exist_ok=True)
    store = await RedisStore.open(await stack.enter_async_context(private_redis(program, redis_folder)))
    store.description = f"a private Redis in {folder}"
    return store


def _lock(stack: contextlib.AsyncExitStack, folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        stack.enter_context(FileLock(folder / "lock", timeout=0))
    except Timeout:
        raise CannotOpen(
            f"Another Turnkeeper is using {folder}. Stop it, or give this one its own --data folder."
        ) from None
    return folder
