"""The frames of both directions. Each is one WebSocket message, told apart by its `type`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct

from .values import MAX_CHUNK_BYTES, Amount, Id, Name, OptionChanges, Secret, Seq, Strict

FrameId = Annotated[str, Meta(min_length=1, max_length=128)]


class ClientFrame(Strict, frozen=True, tag_field="type"):
    pass


class Create(ClientFrame, frozen=True, tag="create"):
    name: Name
    rulebook: Name = "fortune"
    options: OptionChanges | None = None
    key: Secret | None = None
    """A random secret. Sent again after a lost answer, it gives the same room and seat."""
    gm_name: Name = "GM"
    sample_party: bool = False
    """Start with the rulebook's ready characters, for players to claim."""
    host_key: Secret | None = None
    """Needed where the operator has set one, which `/server.json` tells."""


class Join(ClientFrame, frozen=True, tag="join"):
    room: Id
    name: Name
    role: Literal["player", "spectator"] = "player"
    key: Secret | None = None


class Resume(ClientFrame, frozen=True, tag="resume"):
    room: Id
    token: Secret
    since: Annotated[str, Meta(max_length=200)] | None = None


class CommandFrame(ClientFrame, frozen=True, tag="command"):
    id: FrameId
    do: Id
    args: Raw = Raw()
    dice: Annotated[tuple[Annotated[int, Meta(ge=-(10**9), le=10**9)], ...], Meta(max_length=500)] = ()


class QueryFrame(ClientFrame, frozen=True, tag="query"):
    id: FrameId
    ask: Id
    args: Raw = Raw()


class Chunk(ClientFrame, frozen=True, tag="chunk"):
    """A piece of a file. It has no answer: the command that names the upload says whether all of it came."""

    upload: Id
    index: Amount
    data: Annotated[bytes, Meta(max_length=MAX_CHUNK_BYTES)]
    """Base64 in JSON."""


class Ping(ClientFrame, frozen=True, tag="ping"):
    id: FrameId | Seq | None = None


Opening = Create | Join | Resume
AnyClientFrame = Opening | CommandFrame | QueryFrame | Chunk | Ping


class ServerFrame(Struct, tag_field="type", omit_defaults=True, gc=False):
    pass


class Welcome(ServerFrame, tag="welcome"):
    room: str
    seat: str
    role: str
    token: str
    seq: int
    cursor: str
    now: int
    view: dict[str, Any]
    events: list[Any]
    online: list[str]
    truncated: bool = False
    before: int | None = None
    """With `truncated`: what to ask the `history` query for."""
    reset: bool = False


class Update(ServerFrame, tag="update"):
    seq: int
    cursor: str
    events: list[Any]
    patch: dict[str, Any]
    ack: str | None = None
    result: dict[str, Any] | None = None


class Error(ServerFrame, tag="error"):
    id: str | None
    code: str
    message: str


class Reply(ServerFrame, tag="reply"):
    id: str
    result: dict[str, Any]


class Presence(ServerFrame, tag="presence"):
    online: list[str]
    """The GMs and players who are connected. Spectators come and go unannounced."""


class Pong(ServerFrame, tag="pong"):
    id: str | int | None
    now: int


AnyServerFrame = Welcome | Update | Error | Reply | Presence | Pong
