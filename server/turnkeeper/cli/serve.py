"""`turnkeeper serve`."""

import asyncio
import contextlib
import gc
import signal
import sys
from pathlib import Path

from turnkeeper.gateway.server import bind, serving
from turnkeeper.store.opening import open_store


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65_536 if hard < 0 else hard), hard))


async def run_server(host: str, port: int, redis_url: str | None, folder: Path, *, rate_limits: bool) -> None:
    stop = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGINT:  # `nohup` ignores SIGHUP.
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
    _allow_many_connections()
    # A command leaves no cycles behind, so frequent collections would only walk the connections again and again.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    with bind(host, port) as listener:
        address = f"{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        async with open_store(redis_url, folder) as store, serving(store, listener, rate_limits=rate_limits):
            print(f"Turnkeeper is listening on ws://{address}/ws", flush=True)
            print(f"Rooms are kept in {store.description}.", flush=True)
            await stop.wait()
