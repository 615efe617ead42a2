"""The server's data, whatever fields it has."""

from typing import Any


class Record(dict[str, Any]):
    """An entity, an event or a result: a dict whose keys can be read as attributes too."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"There is no {name!r} here, only {', '.join(self) or 'nothing'}") from None


def wrap(value: Any) -> Any:
    if isinstance(value, dict):
        return Record({key: wrap(item) for key, item in value.items()})
    return [wrap(item) for item in value] if isinstance(value, list) else value
