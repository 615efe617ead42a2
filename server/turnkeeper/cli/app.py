"""The commands and their flags."""

import asyncio
import logging
from collections.abc import Coroutine
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path

from turnkeeper_client import TurnkeeperError
from turnkeeper_protocol.errors import Refusal

from turnkeeper.gateway.server import CannotListen
from turnkeeper.store.base import CannotOpen

from .demo import run_demo
from .serve import run_server
from .terminal import printable

# Tracebacks with local variables would print tokens.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _run(work: Coroutine[Any, Any, None]) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        from uvloop import new_event_loop
    except ImportError:
        from asyncio import new_event_loop  # type: ignore[assignment]
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(work)
    except (CannotListen, CannotOpen, Refusal, TurnkeeperError) as error:
        typer.echo(f"turnkeeper: {printable(str(error))}", err=True)
        raise typer.Exit(1) from None


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"turnkeeper {version('turnkeeper')}")
        raise typer.Exit


@app.callback()
def turnkeeper(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A real-time server that referees tabletop role-playing games."""


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(envvar="TURNKEEPER_HOST", help="0.0.0.0 lets the local network in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="TURNKEEPER_PORT", min=0, max=65535, help="0 picks a free one.")] = 8765,
    data: Annotated[
        Path | None,
        typer.Option(envvar="TURNKEEPER_DATA", metavar="DIR", help="The folder for rooms, without --redis."),
    ] = None,
    redis: Annotated[
        str | None, typer.Option(envvar="TURNKEEPER_REDIS", metavar="URL", help="Keep rooms in this Redis or Valkey.")
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", envvar="TURNKEEPER_NO_RATE_LIMITS", help="For load tests.")
    ] = False,
) -> None:
    """Run the server."""
    _run(
        run_server(
            host, port, redis, data or user_data_path("turnkeeper", appauthor=False), rate_limits=not no_rate_limits
        )
    )


@app.command()
def demo(
    fast: Annotated[bool, typer.Option("--fast", help="Do not pause between lines.")] = False,
    monsters: Annotated[
        Path | None,
        typer.Option(metavar="FILE", exists=True, dir_okay=False, help="Take the foes from a 5e-database file."),
    ] = None,
) -> None:
    """Watch a short game: a journey that runs into a fight."""
    _run(run_demo(monsters.read_bytes() if monsters else None, pause=0 if fast else 0.5))
