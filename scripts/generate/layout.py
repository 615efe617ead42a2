"""JSON that is compact and still diffs well: one line for each field."""

import json
from collections.abc import Callable
from typing import Any

Path = tuple[str | int, ...]


def lay_out(document: Any, opens: Callable[[Path], bool]) -> str:
    """`opens` says whether the object or array at a path gets a line for each member."""

    def write(node: Any, path: Path) -> str:
        if not (node and isinstance(node, dict | list) and opens(path)):
            return json.dumps(node, ensure_ascii=False, separators=(",", ":"))
        if isinstance(node, dict):
            ends, members = "{}", [f"{json.dumps(key)}: {write(each, (*path, key))}" for key, each in node.items()]
        else:
            ends, members = "[]", [write(each, (*path, place)) for place, each in enumerate(node)]
        indent = "\n" + " " * len(path)
        return ends[0] + ",".join(f"{indent} {member}" for member in members) + indent + ends[1]

    return write(document, ()) + "\n"
