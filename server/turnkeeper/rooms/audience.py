"""A room's connections on this node, and the frames that each of them gets."""

from collections.abc import Iterable
from typing import Any, Protocol

from msgspec import Struct

from turnkeeper_protocol.codec import Codec
from turnkeeper_protocol.entities import You
from turnkeeper_protocol.errors import CloseCode
from turnkeeper_protocol.frames import Presence, ServerFrame, Update, Welcome

from turnkeeper.engine.entities import Seat
from turnkeeper.engine.news import News, whole_view
from turnkeeper.engine.sight import GM, TABLE, Eyes
from turnkeeper.engine.state import State

from .history import Page
from .tokens import hash_token


class Wire(Protocol):
    """One client's connection."""

    codec: Codec

    def write(self, data: bytes) -> None:
        """Send an encoded frame, without waiting."""

    def close(self, code: CloseCode, reason: str) -> None: ...


class Member:
    """A connection that has a seat."""

    __slots__ = ("menu", "seat", "token", "wire")
    menu: You

    def __init__(self, wire: Wire, seat: Seat, token: str) -> None:
        self.wire = wire
        self.seat = seat
        self.token = token

    def send(self, frame: ServerFrame) -> None:
        self.wire.write(self.wire.codec.encode(frame))


class Ack(Struct, frozen=True, gc=False):
    member: Member
    id: str
    result: dict[str, Any]


Delivery = tuple[Member, bytes, You | None]


class Audience:
    def __init__(self, code: str) -> None:
        self._code = code
        self.members: dict[Member, None] = {}
        self._online: list[str] = []

    def present(self) -> list[str]:
        """Spectators are left out: with hundreds, telling each about all the others would swamp the game."""
        return sorted({member.seat.id for member in self.members if member.seat.role != "spectator"})

    def shows_online(self, seats: Iterable[str]) -> bool:
        return sorted(seats) == self._online

    def show_online(self, seats: Iterable[str]) -> None:
        online = sorted(seats)
        if online != self._online:
            self._online = online
            encoded: dict[Codec, bytes] = {}
            for member in self.members:
                codec = member.wire.codec
                member.wire.write(encoded.get(codec) or encoded.setdefault(codec, codec.encode(Presence(online))))

    def welcome(self, member: Member, state: State, head: str, now: int, page: Page, *, reset: bool = False) -> None:
        seat = member.seat
        view = whole_view(state, seat)
        menu = view["you"]
        assert isinstance(menu, You)
        member.menu = menu
        member.send(
            Welcome(
                room=self._code,
                seat=seat.id,
                role=seat.role,
                token=member.token,
                seq=state.seq,
                cursor=head,
                now=now,
                view=view,
                events=page.events,
                online=self._online,
                truncated=page.before is not None,
                before=page.before,
                reset=reset,
            )
        )

    def prepare(self, news: News, seq: int, cursor: str, ack: Ack | None) -> list[Delivery]:
        """Each connection's one frame. It is encoded once for all that get the same."""
        deliveries: list[Delivery] = []
        shared: dict[tuple[Eyes, Codec], bytes] = {}
        sender = ack.member if ack else None
        uniform, menu = news.uniform, None
        for member in self.members:
            if uniform:
                eyes = GM if member.seat.role == "gm" else TABLE
            else:
                eyes, menu = news.audience(member.seat), news.menu(member.seat, member.menu)
            codec = member.wire.codec
            if menu is None and member is not sender:
                data = shared.get((eyes, codec))
                if data is None:
                    events, patch = news.share(eyes)
                    data = shared[eyes, codec] = (
                        codec.encode(Update(seq, cursor, events, patch)) if events or patch else b""
                    )
            else:
                events, patch = news.share(eyes)
                update = Update(seq, cursor, events, patch if menu is None else {**patch, "you": menu})
                if ack and member is sender:
                    update.ack, update.result = ack.id, ack.result
                data = codec.encode(update)
            if data:
                deliveries.append((member, data, menu))
        return deliveries

    def deliver(self, deliveries: list[Delivery]) -> None:
        for member, data, menu in deliveries:
            member.wire.write(data)
            if menu is not None:
                member.menu = menu

    def follow_seats(self, state: State) -> list[Member]:
        """Close the connections whose seat or token is gone, and return those whose role has changed."""
        recast = []
        for member in list(self.members):
            seat = state.seat_by(member.seat.id)
            if seat is member.seat:
                continue
            if seat is None:
                self.dismiss(member, CloseCode.SEAT_REMOVED, "The GM has removed this seat.")
            elif seat.token_hash != hash_token(member.token):
                self.dismiss(member, CloseCode.LINK_REPLACED, "This seat has a new link. Ask the GM for it.")
            else:
                if seat.role != member.seat.role:
                    recast.append(member)
                member.seat = seat
        return recast

    def dismiss(self, member: Member, code: CloseCode, reason: str) -> None:
        self.members.pop(member, None)
        member.wire.close(code, reason)

    def dismiss_all(self, code: CloseCode, reason: str) -> None:
        for member in list(self.members):
            self.dismiss(member, code, reason)
