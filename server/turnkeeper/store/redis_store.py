"""Rooms in Redis or Valkey. A room is five keys under one hash tag, and its state's key also names its channel."""

import asyncio
import contextlib
import hashlib
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any, Self
from urllib.parse import urlsplit

import msgpack
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError, RedisError

from .base import IDS_KEPT, MAX_BATCH, CannotOpen, Commit, Facts, Pulse, Snapshot, Store, Unavailable, Verdict

OLDEST_VERSION = 7
PRESENCE_MS = 15_000
TIMEOUT_SECONDS = 5
STAGED_MS = 3_600_000
BATCH_BYTES = 2**20
_FAILURES = (RedisError, OSError)

log = logging.getLogger(__name__)
Execute = Callable[..., Awaitable[Any]]


class _Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath("lua", f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()

    async def run(self, execute: Execute, keys: Sequence[bytes], *args: object) -> Any:
        try:
            return await execute("EVALSHA", self.sha, len(keys), *keys, *args)
        except NoScriptError:
            return await execute("EVAL", self.source, len(keys), *keys, *args)


_COMMIT, _PULSE, _DELETE, _FACTS = map(_Script, ("commit", "pulse", "delete", "facts"))
_STAGE, _RESTORE, _TRIM = map(_Script, ("stage", "restore", "trim"))


@lru_cache(maxsize=16_384)
def _keys(room: str) -> tuple[bytes, ...]:
    return tuple(f"tk:{{{room}}}:{part}".encode() for part in ("state", "log", "ids", "shelf", "presence"))


def without_password(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _split(changes: Mapping[str, bytes | None], kept: list[object]) -> tuple[list[object], list[str]]:
    removed = []
    for key, value in changes.items():
        if value is None:
            removed.append(key)
        else:
            kept += key, value
    return kept, removed


def _in_batches(pairs: Iterable[tuple[object, bytes]]) -> Iterator[list[object]]:
    """Flat lists, each small enough that Redis serves other rooms between them."""
    batch: list[object] = []
    size = 0
    for name, value in pairs:
        batch += name, value
        size += len(value)
        if size >= BATCH_BYTES or len(batch) >= 2 * MAX_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _job(commit: Commit) -> list[object]:
    job: list[object] = [
        commit.expect,
        commit.seat,
        commit.command_id and f"{commit.seat}/{commit.command_id}",
        commit.claim,
    ]
    if write := commit.write:
        state = _split(write.entities, ["~head", write.head, "~format", write.format])
        job.append((f"{write.seq}-0", write.entry, *state, *_split(write.shelf, []), write.receipt))
    return job


def _verdict(commit: Commit, reply: Any) -> Verdict | Unavailable:
    if reply == 1:
        assert commit.write is not None
        return Verdict(True, commit.write.head)
    if isinstance(reply, bytes):
        log.error("Redis refused a commit: %s", reply.decode(errors="replace"))
        return Unavailable(reply.decode(errors="replace"))
    return Verdict(False, reply[1].decode(), *reply[2:])


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.description = f"Redis at {without_password(url)}"
        self._node = secrets.token_hex(6).encode()
        # The library's own retries would run a script again unasked. `_call` repeats only what is safe to repeat.
        self._pool = BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        self._redis = Redis(connection_pool=self._pool)
        self._on_any_connection: Execute = self._redis.execute_command
        untimed: dict[str, Any] = {**self._pool.connection_kwargs, "socket_timeout": None}
        self._commits = self._pool.connection_class(**untimed)
        # Redis's cmsgpack knows only the older MessagePack, in which text and bytes are one type.
        self._pack = msgpack.Packer(use_bin_type=False).pack
        self._clock_offset = 0.0
        self._watched: set[bytes] = set()
        self._watched_changed = asyncio.Event()
        self._listener: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            store = cls(url)
        except ValueError:
            raise CannotOpen(
                "The Redis address should look like redis://host:6379/0, rediss://... or unix://..."
            ) from None
        try:
            info = await store._redis.info("server")
            version = str(info["redis_version"])
            if int(version.partition(".")[0]) < OLDEST_VERSION:
                raise Unavailable(f"it is version {version}, and {OLDEST_VERSION} or newer is needed")
            await store.pulse({})
        except (*_FAILURES, Unavailable, TypeError) as error:
            await store.close()
            raise CannotOpen(f"Cannot use {store.description}: {error}") from None
        store._listener = asyncio.create_task(store._listen())
        return store

    async def close(self) -> None:
        await super().close()
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        with contextlib.suppress(*_FAILURES):
            await self._commits.disconnect()
            await self._pool.disconnect()

    async def _call(self, request: Callable[[], Awaitable[Any]]) -> Any:
        """A dropped connection gets one more try. Reads are harmless, and a commit is known again by its id or head."""
        try:
            try:
                return await request()
            except RedisConnectionError:
                return await request()
        except _FAILURES as error:
            raise Unavailable(str(error)) from error

    async def _on_commit_connection(self, *command: Any) -> Any:
        """One time-out for the round trip costs less than the library's, which starts a task for every write."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await self._commits.send_command(*command)
            return await self._commits.read_response()

    async def _commit_all(self, commits: Sequence[Commit]) -> list[Verdict | Unavailable]:
        keys = [key for commit in commits for key in _keys(commit.room)[:4]]
        jobs = self._pack([_job(commit) for commit in commits])
        replies = await self._call(lambda: _COMMIT.run(self._on_commit_connection, keys, self._node, IDS_KEPT, jobs))
        return list(map(_verdict, commits, replies))

    async def _execute(self, *command: object) -> Any:
        return await self._call(lambda: self._on_any_connection(*command))

    async def load(self, room: str) -> Snapshot | None:
        fields = {key.decode(): value for key, value in (await self._execute("HGETALL", _keys(room)[0])).items()}
        if "~head" not in fields:
            return None
        entities = {key: value for key, value in fields.items() if not key.startswith("~")}
        return Snapshot(int(fields["~format"]), fields["~head"].decode(), entities)

    async def read_log(self, room: str, first: int, last: int) -> list[bytes]:
        entries: list[bytes] = []
        while first <= last:
            found = await self._execute("XRANGE", _keys(room)[1], first, last, "COUNT", MAX_BATCH)
            entries += [fields[b"e"] for _, fields in found]
            if len(found) < MAX_BATCH:
                break
            first = int(found[-1][0].partition(b"-")[0]) + 1
        return entries

    async def read_shelf(self, room: str, keys: Sequence[str]) -> list[bytes | None]:
        return list(await self._execute("HMGET", _keys(room)[3], *keys)) if keys else []

    async def read_whole_shelf(self, room: str) -> dict[str, bytes]:
        shelf: dict[str, bytes] = {}
        cursor = None
        while cursor != 0:
            cursor, found = await self._execute("HSCAN", _keys(room)[3], cursor or 0, "COUNT", MAX_BATCH)
            shelf |= {key.decode(): value for key, value in found.items()}
        return shelf

    async def _run(self, script: _Script, keys: Sequence[bytes], *args: object) -> Any:
        return await self._call(lambda: script.run(self._on_any_connection, keys, *args))

    async def facts(self, room: str) -> Facts | None:
        found = await self._run(_FACTS, _keys(room)[:2])
        return Facts(room, found[0].decode(), *found[1:]) if found else None

    async def _codes(self) -> set[str]:
        codes: set[str] = set()
        cursor = None
        while cursor != 0:
            cursor, keys = await self._execute("SCAN", cursor or 0, "MATCH", _keys("*")[0], "COUNT", 1000)
            codes |= {key.decode()[len("tk:{") : -len("}:state")] for key in keys}
        return codes

    async def restore(
        self, room: str, snapshot: Snapshot, *, first: int, entries: Sequence[bytes], shelf: Mapping[str, bytes]
    ) -> bool:
        if await self.facts(room):
            return False
        mark = secrets.token_hex(6)
        size = sum(map(len, entries)) + sum(map(len, shelf.values()))
        own = {"~head": snapshot.head, "~format": snapshot.format, "~bytes": size, "~written": self.now()}
        state = snapshot.entities | {key: str(value).encode() for key, value in {**own, "~restore": mark}.items()}
        keys = [_keys(room)[n] for n in (0, 1, 3)]
        staged = [key + b":" + mark.encode() for key in keys]
        parts = [("hash", state.items()), ("log", enumerate(entries, first)), ("hash", shelf.items())]
        try:
            for key, (kind, pairs) in zip(staged, parts, strict=True):
                for batch in _in_batches(pairs):
                    await self._run(_STAGE, [key], STAGED_MS, kind, *batch)
            return bool(await self._run(_RESTORE, keys + staged, mark, len(state), len(entries), len(shelf)))
        finally:
            with contextlib.suppress(Unavailable):
                await self._execute("UNLINK", *staged)

    async def _trim_some(self, room: str, last: int, most: int) -> int:
        return int(await self._run(_TRIM, _keys(room)[:2], last, most))

    async def delete(self, room: str, expect: str) -> bool:
        return bool(await self._call(lambda: _DELETE.run(self._on_any_connection, _keys(room), self._node, expect)))

    async def pulse(self, present: Mapping[str, Sequence[str]]) -> dict[str, Pulse]:
        keys = [key for room in present for key in (_keys(room)[0], _keys(room)[4])]
        seats = [" ".join(each) for each in present.values()]
        now, pulses = await self._call(
            lambda: _PULSE.run(self._on_any_connection, keys, self._node, PRESENCE_MS, *seats)
        )
        self._clock_offset = now - time.time() * 1000
        return {
            room: Pulse(head.decode(), frozenset(online.decode().split()))
            for room, (head, online) in zip(present, pulses, strict=True)
        }

    async def ping(self) -> None:
        await self._execute("PING")

    def now(self) -> int:
        return round(time.time() * 1000 + self._clock_offset)

    def watch(self, room: str, watching: bool) -> None:
        (self._watched.add if watching else self._watched.discard)(_keys(room)[0])
        self._watched_changed.set()

    async def _listen(self) -> None:
        while True:
            try:
                async with self._redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    await pubsub.subscribe(b"tk:nodes")  # A connection with no subscription cannot be read from.
                    tasks.create_task(self._keep_subscribed(pubsub))
                    tasks.create_task(self._pass_notices_on(pubsub))
            except* Exception as errors:
                log.warning("Notices from other nodes are interrupted: %s", errors.exceptions[0])
            await asyncio.sleep(1)

    async def _keep_subscribed(self, pubsub: PubSub) -> None:
        subscribed: set[bytes] = set()
        while True:
            self._watched_changed.clear()
            wanted = self._watched.copy()
            if wanted - subscribed:
                await pubsub.subscribe(*wanted - subscribed)
            if subscribed - wanted:
                await pubsub.unsubscribe(*subscribed - wanted)
            subscribed = wanted
            await self._watched_changed.wait()

    async def _pass_notices_on(self, pubsub: PubSub) -> None:
        while True:
            message = await pubsub.get_message(timeout=TIMEOUT_SECONDS)
            # A new subscription counts as a notice, since the room may have changed just before it.
            if message and message["channel"] in self._watched and message["data"] != self._node:
                self.on_notice(message["channel"].decode()[len("tk:{") : -len("}:state")])
