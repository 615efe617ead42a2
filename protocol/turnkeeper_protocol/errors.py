"""Why a frame is refused, and why a connection is closed."""

from enum import IntEnum, StrEnum


class ErrorCode(StrEnum):
    BAD_REQUEST = "bad_request"
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    NOT_YOUR_TURN = "not_your_turn"
    STALE = "stale"
    WAITING_ON_PROMPT = "waiting_on_prompt"
    AGAINST_RULES = "against_rules"
    BAD_DICE = "bad_dice"
    ID_REUSED = "id_reused"
    RATE_LIMITED = "rate_limited"
    ROOM_FULL = "room_full"
    NEWER_FORMAT = "newer_format"
    INTERNAL = "internal"
    UNAVAILABLE = "unavailable"
    """The store is down. The outcome is not known, so send the same id again."""


class CloseCode(IntEnum):
    """A client should reconnect after any close whose code is not from 4000 to 4999."""

    RESTARTING = 1012
    """This node is stopping. Reconnect at once: another may be there."""
    TRY_AGAIN = 1013
    REFUSED = 4400
    LINK_REPLACED = 4401
    SEAT_REMOVED = 4403
    ROOM_DELETED = 4404


def is_final(close_code: int) -> bool:
    """Whether reconnecting after this close would be of no use."""
    return 4000 <= close_code <= 4999


class Refusal(Exception):
    """A frame that was not carried out, with a sentence for the person who sent it."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
