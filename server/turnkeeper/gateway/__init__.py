"""The server's one port: WebSocket connections, their limits, and HTTP."""
