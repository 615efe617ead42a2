"""`turnkeeper import` and `turnkeeper export`: a GM's files, to and from a running server."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console

import turnkeeper_client
from turnkeeper_client import Table
from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.values import MAX_UPLOAD_BYTES

from turnkeeper.engine.entities import Room
from turnkeeper.engine.log import seq_of, unpack_entities
from turnkeeper.gateway.reader import read_creatures
from turnkeeper.rooms.restore import is_export, read_export
from turnkeeper.rules.shared.words import counted

from .client_flags import HostKey, Server
from .links import DEFAULT_SERVER, Link, read_link, read_server
from .running import run
from .terminal import printable, safe_json
from .terminal_client.saved_seats import save_seat, saved_seats

PATIENCE_SECONDS = 600
LINK_HELP = "The GM's private link, or the code of a room that you host in a terminal."

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, named after the room. - prints it.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Into(StrEnum):
    BESTIARY = "bestiary"
    PARTY = "party"


def _bad(message: str) -> Refusal:
    return Refusal(ErrorCode.BAD_REQUEST, message)


def read_bytes(path: Path, most: int = -1) -> bytes:
    """`-` is standard input."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            data = file.read(most + 1 if most > 0 else -1)
    except OSError as error:
        raise _bad(f"Cannot read {path}: {error.strerror}.") from None
    if 0 < most < len(data):
        raise _bad(f"{path} is over {most // 2**20} MB, which is the most that a server takes.")
    return data


def save(data: bytes, path: Path | None, name: str) -> None:
    """Whole or not at all, and for this user's eyes alone. Only a file that was asked for by name is replaced."""
    if str(path) == "-":
        if sys.stdout.isatty() and is_export(data):
            raise _bad("An export is not text. Send it to a file or a pipe.")
        sys.stdout.buffer.write(data)
        return
    if path is None or path.is_dir():
        usual = (path or Path()) / Path(name).name
        others = (usual.with_stem(f"{usual.stem}-{number}") for number in range(2, sys.maxsize))
        path = next(each for each in others if not each.exists()) if usual.exists() else usual
    special = path.exists() and not path.is_file()
    draft = path if special else path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
        if not special:
            draft.replace(path)
    except OSError as error:
        if not special:
            with contextlib.suppress(OSError):
                draft.unlink()
        raise _bad(f"Cannot write {path}: {error.strerror}.") from None
    typer.echo(printable(f"Wrote {path} ({len(data):,} bytes)."))


@contextlib.contextmanager
def _working(what: str) -> Iterator[None]:
    console = Console(stderr=True)
    with console.status(what) if console.is_terminal else contextlib.nullcontext():
        yield


def _as_gm(text: str, server: str) -> AbstractAsyncContextManager[Table]:
    link = read_link(text, server)
    token = link.token or next((seat.token for seat in saved_seats(link)), None)
    if token is None:
        raise _bad(
            "This needs the GM's private link, which ends in #seat=... The browser app gives it under Menu, Move to"
            " another device."
        )
    return turnkeeper_client.resume(link.server, link.room, token, timeout=PATIENCE_SECONDS)


def _report(verb: str, report: Mapping[str, Any], *, err: bool = False) -> None:
    lines = [
        f"{verb} {counted(report['creatures'], 'creature')} from {report['format']}.",
        f"To roll: {counted(report['attacks'], 'attack')} and {counted(report['powers'], 'power')}."
        f" Kept as text on the sheets: {counted(report['kept_as_text'], 'entry', 'entries')}.",
    ]
    for line in [*lines, *report["notes"]]:
        typer.echo(printable(line), err=err)


def _try_creatures(data: bytes, *, as_json: bool) -> None:
    file = read_creatures(data)
    if as_json:
        typer.echo(safe_json(msgspec.to_builtins([each.figures for each in file.creatures])))
    _report("Would import", {"format": file.format, "notes": file.notes, **file.counts()}, err=as_json)


async def _try_export(data: bytes, *, as_json: bool) -> None:
    exported = await read_export(data, 0)
    room = unpack_entities({"room": exported.entities["room"]})["room"]
    assert isinstance(room, Room)
    cover = exported.cover
    facts = {"room": cover.room, "name": room.name, "format": cover.format, "seq": seq_of(cover.head)}
    words = f"Would restore {room.name} ({cover.room}), with {counted(len(exported.entries), 'entry', 'entries')}."
    typer.echo(safe_json(facts) if as_json else printable(words))


async def _restore(data: bytes, server: str, host_key: str | None, *, as_json: bool) -> None:
    with _working("Restoring the room"):
        async with turnkeeper_client.restore(server, data, host_key=host_key) as table:
            link, name = Link(server, table.room, table.token), table.view["room"].name
            save_seat(link, table.seat, table.view[f"seat/{table.seat}"].name, table.token)
    if as_json:
        return typer.echo(safe_json({"room": link.room, "name": name, "link": str(link), "token": link.token}))
    typer.echo(printable(f"Restored {name} as room {link.room}. The GM's private link is:"))
    typer.echo(printable(str(link)))


def import_(
    file: Annotated[Path, typer.Argument(help="Monsters, a roster, or an export of a room. - is standard input.")],
    room: Annotated[str | None, typer.Option(envvar="TURNKEEPER_ROOM", metavar="LINK", help=LINK_HELP)] = None,
    into: Annotated[Into, typer.Option(case_sensitive=False, help="party puts them in the room.")] = Into.BESTIARY,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only read the file. It needs no server.")] = False,
    as_json: AsJson = False,
    server: Server = DEFAULT_SERVER,
    host_key: HostKey = None,
) -> None:
    """Import creatures into a room, or restore an exported room. The format is recognised by content."""

    async def work() -> None:
        data = read_bytes(file, MAX_UPLOAD_BYTES)
        if dry_run:
            return (
                await _try_export(data, as_json=as_json) if is_export(data) else _try_creatures(data, as_json=as_json)
            )
        if is_export(data):
            address = read_link(room, server).server if room else read_server(server)
            return await _restore(data, address, host_key, as_json=as_json)
        if room is None:
            read_creatures(data)
            raise _bad("Give --room and the GM's private link, or --dry-run to only read the file.")
        with _working(f"Importing {len(data) / 2**20:.1f} MB"):
            async with _as_gm(room, server) as table:
                report = await table.import_creatures(data, into="party" if into is Into.PARTY else "bestiary")
        typer.echo(safe_json(report)) if as_json else _report("Imported", report)

    run(work())


def export(
    room: Annotated[str, typer.Argument(envvar="TURNKEEPER_ROOM", metavar="LINK", help=LINK_HELP)],
    output: Output = None,
    journal: Annotated[bool, typer.Option("--journal", help="Write one game session as Markdown.")] = False,
    players: Annotated[bool, typer.Option("--players", help="The journal with only what the table saw.")] = False,
    session: Annotated[int | None, typer.Option(min=1, help="The journal's session. By default, the latest.")] = None,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Save a whole room as one file, which `turnkeeper import` restores, or a game session as a journal."""

    async def work() -> None:
        with _working("Exporting"):
            async with _as_gm(room, server) as table:
                if journal or players or session:
                    written = await table.journal(session=session, audience="table" if players else "gm")
                    data, name = written.markdown.encode(), written.name
                else:
                    name, data = await turnkeeper_client.download(table)
        save(data, output, name)

    run(work())
