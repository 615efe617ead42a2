"""Reads creatures from other tools' files. The format is recognised by content."""

import json

from turnkeeper_protocol.errors import ErrorCode, Refusal
from turnkeeper_protocol.sheets import StatBlock

from . import five_e_database
from .text import decode_text


def read_creatures(data: bytes) -> list[StatBlock]:
    """Every creature of the file, or a `Refusal` that names the one that could not be read."""
    text = decode_text(data)
    if not text.strip():
        raise Refusal(ErrorCode.BAD_REQUEST, "The file is empty.")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(ErrorCode.BAD_REQUEST, f"The file is not JSON: {error.msg} at {where}.") from None
    except (RecursionError, ValueError):
        raise Refusal(
            ErrorCode.BAD_REQUEST, "The file is nested too deeply, or has a number that is too long."
        ) from None
    records = document if isinstance(document, list) else [document]
    if not any(map(five_e_database.recognises, records)):
        raise Refusal(
            ErrorCode.BAD_REQUEST, "No creature was found. The file should hold monsters as 5e-database has them."
        )
    return [five_e_database.read(record, number) for number, record in enumerate(records, start=1)]
