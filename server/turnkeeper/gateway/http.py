"""Everything on the port that is not the WebSocket."""

import asyncio
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from turnkeeper.store.base import Store, Unavailable

from .metrics import Metrics

HEALTH_SECONDS = 2
TEXT = "text/plain; charset=utf-8"


def respond(status: HTTPStatus, body: bytes, content_type: str = TEXT) -> Response:
    headers = Headers({"Content-Type": content_type, "Content-Length": str(len(body)), "Connection": "close"})
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Cache-Control"] = "no-cache"
    return Response(status.value, status.phrase, headers, body)


class Routes:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self._store = store
        self._metrics = metrics

    async def __call__(self, _: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket handshake go on."""
        path = request.path.partition("?")[0]
        if path == "/ws":
            return None
        response = await self._get(path)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _get(self, path: str) -> Response:
        if path == "/healthz":
            try:
                await asyncio.wait_for(self._store.ping(), HEALTH_SECONDS)
            except (Unavailable, TimeoutError):
                return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"The store is not answering.\n")
            return respond(HTTPStatus.OK, b"ok\n")
        if path == "/metrics":
            return respond(HTTPStatus.OK, self._metrics.render(), CONTENT_TYPE_LATEST)
        return respond(HTTPStatus.NOT_FOUND, b"There is nothing here. The WebSocket is at /ws.\n")
