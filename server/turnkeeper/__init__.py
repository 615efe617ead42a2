"""The Turnkeeper server."""
