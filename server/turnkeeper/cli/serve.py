"""`turnkeeper serve`."""

import asyncio
import contextlib
import gc
import signal
import socket
import sys
from pathlib import Path

import segno

from turnkeeper.gateway.addresses import authority, is_loopback, lan_origins
from turnkeeper.gateway.server import bind, serving
from turnkeeper.store.opening import open_store


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65_536 if hard < 0 else hard), hard))


def _print_qr_code(link: str) -> None:
    # Where the output's encoding has no block characters, the address above it has to do.
    with contextlib.suppress(UnicodeEncodeError):
        segno.make_qr(link).terminal(compact=True, border=2)


def print_addresses(host: str, listener: socket.socket) -> None:
    bound_to, port = listener.getsockname()[:2]
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound_to, host)
    print(f"Open http://{authority(here, port)} in a browser to host a game.")
    if origins := lan_origins(listener):
        print(f"Phones on this network can open {' or '.join(origins)}")
        _print_qr_code(origins[0])
    elif is_loopback(bound_to):
        print("Only this computer can reach it. To let phones in, add --host 0.0.0.0.")
    else:
        print("This computer is on no network, so phones cannot reach it yet.")
    print(f"Turnkeeper is listening on ws://{authority(host, port)}/ws")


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
        async with open_store(redis_url, folder) as store, serving(store, listener, rate_limits=rate_limits):
            print_addresses(host, listener)
            print(f"Rooms are kept in {store.description}.", flush=True)
            await stop.wait()
