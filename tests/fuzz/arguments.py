"""Draws a value for any type of the protocol. Most text comes from the room, to get past their guards."""

import re
from collections import defaultdict

from msgspec import inspect as kinds

ODD_TEXT = [
    "",
    " ",
    "0",
    "-1",
    "a/b",
    "~head",
    "{0}%s",
    "<b>",
    "\x00",
    "é́\u202e",
    "🎲" * 20,
    "ß",
    "²",
    "null",
    "x" * 9000,
]
DICE = [
    "1d6",
    "d20",
    "2d8+3",
    "0",
    "-5",
    "1d4-9",
    "d20 adv",
    "4d6kh3",
    "100d1000",
    "d6!",
    "7/2",
    "1d6/(1d2-1)",
    "999999",
]


class Words:
    """The strings in some JSON, by each of the keys that lead to them."""

    def __init__(self, *documents):
        self.under = defaultdict(list)
        for document in documents:
            self._gather(document, ("",))

    def _gather(self, value, keys):
        if isinstance(value, dict):
            for key, each in value.items():
                kind, slash, id = key.partition("/")
                self._gather(id if slash else key, (*keys, kind) if slash else keys[-1:])
                self._gather(each, (*keys[-2:], kind))
        elif isinstance(value, list):
            for each in value:
                self._gather(each, keys)
        elif isinstance(value, str) and len(value) < 40:
            for key in {"", *keys[-2:]}:
                self.under[stem(key)].append(value)


def stem(name):
    return re.sub(r"(ies|y|s)$", "", name)


class Drawing:
    """`entities` holds ids by their kind. `hints` are words of the last refusal, which often lists what would do."""

    def __init__(self, chance, entities, words, hints=()):
        self._chance, self._entities, self._words, self._hints = chance, entities, words, hints
        self._pick = chance.choice

    def _odds(self, odds):
        return self._chance.random() < odds

    def value(self, kind, name="", depth=0):
        match kind:
            case kinds.Metadata():
                ids = self._entities.get((kind.extra_json_schema or {}).get("x-entity"))
                return self._pick(ids) if ids and self._odds(0.97) else self.value(kind.type, name, depth)
            case kinds.StructType():
                optional = sum(not field.required for field in kind.fields)
                odds = min(self._pick([0.5, 1.5, 3]) / (optional or 1), 0.8) if depth < 5 else 0
                fields = [field for field in kind.fields if field.required or self._odds(max(odds, self._named(field)))]
                tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
                return tag | {field.encode_name: self.value(field.type, field.name, depth + 1) for field in fields}
            case kinds.UnionType():
                solid = [each for each in kind.types if not isinstance(each, kinds.NoneType)]
                return self.value(self._pick(solid if self._odds(0.9) else kind.types), name, depth)
            case kinds.TupleType():
                return [self.value(each, name, depth + 1) for each in kind.item_types]
            case kinds.CollectionType():
                return [self.value(kind.item_type, name, depth + 1) for _ in range(self._length(kind, depth))]
            case kinds.DictType():
                keys = [self.value(kind.key_type, name, depth + 1) for _ in range(self._length(kind, depth))]
                return {key: self.value(kind.value_type, name, depth + 1) for key in keys}
            case kinds.LiteralType():
                return self._pick(kind.values)
            case kinds.EnumType():
                return self._pick(list(kind.cls)).value
            case kinds.BoolType():
                return self._odds(0.5)
            case kinds.IntType() | kinds.FloatType():
                return self._number(kind)
            case kinds.StrType():
                return self._text(kind, name)
            case kinds.BytesType():
                return self._chance.randbytes(self._pick([0, 1, 50]))
            case kinds.NoneType():
                return None
            case kinds.RawType() | kinds.AnyType():
                return self._pick([{}, [], None, 1, "text", {"text": "Hello"}])
        raise AssertionError(f"The fuzzer cannot draw a {kind} yet")

    def _named(self, field):
        return 0.7 if field.name in self._hints else 0

    def _length(self, kind, depth):
        wanted = self._pick([0, 1, 1, 1, 2, 2, 3, 5] if depth < 3 else [0, 1, 2])
        return min(max(wanted, kind.min_length or 0), kind.max_length or wanted)

    def _number(self, kind):
        low = next((each for each in (kind.ge, kind.gt) if each is not None), -(2**63))
        high = next((each for each in (kind.le, kind.lt) if each is not None), 2**63 - 1)
        if self._odds(0.1):
            return self._pick([low, high])
        number = self._pick([-3, 0, 1, 1, 1, 2, 2, 3, 5, 6, 10, 12, 15, 20, 30, 100])
        return min(max(number / 4 if isinstance(kind, kinds.FloatType) else number, low), high)

    def _text(self, kind, name):
        related = self._words.under.get(stem(name)) or self._words.under.get(stem(name.rpartition("_")[2]))
        if self._odds(0.06):
            pool = ODD_TEXT
        elif self._hints and self._odds(0.5):
            pool = self._hints
        elif kind.max_length == 200 and not kind.pattern and self._odds(0.9):
            pool = DICE
        else:
            pool = related if related and self._odds(0.9) else self._words.under[""]
        return self._pick(pool)[: kind.max_length]
