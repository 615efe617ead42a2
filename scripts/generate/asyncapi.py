"""`asyncapi.json`, from the schema. It stands alone, so that it can be pasted into a tool."""

from typing import Any

from turnkeeper_protocol.codec import CODECS

from . import NOTICE
from .schema import DEFS, Schema, name_in, renamed

_SCHEMAS = "#/components/schemas/"


def _as_draft_7(node: Any) -> Any:
    """AsyncAPI's own dialect of JSON Schema is older, and writes a tuple in another way."""
    if isinstance(node, list):
        return [_as_draft_7(each) for each in node]
    if not isinstance(node, dict):
        return node
    older = {key: _as_draft_7(each) for key, each in node.items()}
    if "prefixItems" in older:
        older |= {"items": older.pop("prefixItems"), "additionalItems": False}
    return older


def build(schema: Schema) -> dict[str, Any]:
    defs = schema["$defs"]
    frames = {
        side: {defs[name]["properties"]["type"]["const"]: name for name in map(name_in, defs[side]["oneOf"])}
        for side in ("ClientFrame", "ServerFrame")
    }
    messages = {
        type: {"name": type, "summary": defs[name].get("description", ""), "payload": {"$ref": _SCHEMAS + name}}
        for side in frames.values()
        for type, name in side.items()
    }

    def operation(action: str, side: str, summary: str) -> dict[str, Any]:
        listed = [{"$ref": f"#/channels/table/messages/{type}"} for type in frames[side]]
        return {"action": action, "summary": summary, "channel": {"$ref": "#/channels/table"}, "messages": listed}

    offered = {"Sec-WebSocket-Protocol": {"type": "string", "enum": list(CODECS)}}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Turnkeeper",
            "version": "1",
            "description": "The server's side of a seat at a table. MessagePack carries the same data as JSON.",
            "x-comment": NOTICE,
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "localhost:8765", "protocol": "ws"}},
        "channels": {
            "table": {
                "address": "/ws",
                "bindings": {"ws": {"method": "GET", "headers": {"type": "object", "properties": offered}}},
                "messages": messages,
            }
        },
        "operations": {
            "hearClient": operation("receive", "ClientFrame", "A client opens with create, join, resume or restore."),
            "tellClient": operation("send", "ServerFrame", "The server answers, and tells of what others do."),
        },
        "components": {"schemas": _as_draft_7(renamed(defs, {DEFS + name: _SCHEMAS + name for name in defs}))},
    }
