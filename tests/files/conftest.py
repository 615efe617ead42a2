import pytest

from turnkeeper.store.redis_store import RedisStore
from turnkeeper.store.sqlite_store import SqliteStore


@pytest.fixture
async def in_sqlite(tmp_path):
    store = SqliteStore(tmp_path / "rooms.sqlite3")
    yield store
    await store.close()


@pytest.fixture
async def in_redis(redis):
    store = await RedisStore.open(redis.url)
    yield store
    await store.close()
