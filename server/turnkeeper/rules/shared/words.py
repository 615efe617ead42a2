"""Small pieces of the sentences in events and refusals."""

from collections.abc import Collection, Iterable

from turnkeeper_protocol.errors import ErrorCode, Refusal


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or ["none"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def term(text: str) -> str:
    """A skill, condition or damage type as it is looked up: "Sleight_of Hand" is "sleight of hand"."""
    return " ".join(text.replace("_", " ").split()).casefold()


def one_of(text: str, known: Collection[str], what: str) -> str:
    """Raises `Refusal`, listing what would do."""
    if term(text) not in known:
        raise Refusal(ErrorCode.BAD_REQUEST, f"{text!r} is not {what}. Use {listed(known, 'or')}.")
    return term(text)


def against_rules(message: str) -> Refusal:
    return Refusal(ErrorCode.AGAINST_RULES, message)
