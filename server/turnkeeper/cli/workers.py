"""`--workers`: several nodes on one listening socket, each started again if it dies."""

import asyncio
import contextlib
import logging
import multiprocessing
import socket
import tempfile
from collections.abc import AsyncIterator, Callable
from functools import partial
from multiprocessing.synchronize import Event
from pathlib import Path

from turnkeeper.store.base import CannotOpen

LOOK_SECONDS = 0.05
RESTART_SECONDS = 1

Work = Callable[[socket.socket, Path, Event], None]
"""Run in each process, with the listener, the file for its metrics, and an event to set once it serves."""

log = logging.getLogger(__name__)
_fresh = multiprocessing.get_context("spawn")  # A fork would share the running loop and the connections to Redis.


class _Worker:
    def __init__(self, work: Work, listener: socket.socket, metrics_file: Path) -> None:
        self._ready = _fresh.Event()
        self._make = partial(_fresh.Process, target=work, args=(listener, metrics_file, self._ready))
        self.process = self._make()
        self.process.start()

    async def started(self) -> None:
        while not self._ready.is_set():
            if not self.process.is_alive():
                raise CannotOpen("A worker did not start.")
            await asyncio.sleep(LOOK_SECONDS)

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(RESTART_SECONDS)
            if not self.process.is_alive():
                log.error("A worker has died, and is started again", extra={"exit_code": self.process.exitcode})
                self.process = self._make()
                self.process.start()


@contextlib.asynccontextmanager
async def workers(count: int, work: Work, listener: socket.socket) -> AsyncIterator[None]:
    with tempfile.TemporaryDirectory(prefix="turnkeeper-metrics-") as folder:
        crew: list[_Worker] = []
        keepers: list[asyncio.Task[None]] = []
        try:
            crew.extend(_Worker(work, listener, Path(folder, f"{number}.prom")) for number in range(count))
            for worker in crew:
                await worker.started()
            keepers += [asyncio.create_task(worker.keep_running()) for worker in crew]
            yield
        finally:
            for keeper in keepers:
                keeper.cancel()
            listener.close()  # Or callers would queue on this copy after the workers had closed theirs.
            for worker in crew:
                worker.process.terminate()
            for worker in crew:
                await asyncio.to_thread(worker.process.join)
