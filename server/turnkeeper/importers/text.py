"""Bytes to text, however an editor saved them."""

import codecs
import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NO_WIDTH = re.compile("\x1b\\[[0-9;]*m|[\u200b\u200e\u200f\u2060\ufeff\xad]")


def decode_text(data: bytes) -> str:
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
        if 0 in data[:2]:
            return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def one_line(text: str, most: int | None = None) -> str:
    return " ".join(_INVISIBLE.sub(" ", _NO_WIDTH.sub("", unicodedata.normalize("NFC", text))).split())[:most].strip()
