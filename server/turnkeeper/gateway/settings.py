"""What an operator may set for a node's port."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

MAX_CONNECTIONS = 20_000
MAX_CONNECTIONS_PER_ADDRESS = 1000
MAX_ROOM_MB = 256


@dataclass(frozen=True)
class Settings:
    host_key: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    max_connections: int = MAX_CONNECTIONS
    max_connections_per_address: int = MAX_CONNECTIONS_PER_ADDRESS
    max_room_mb: float = MAX_ROOM_MB
    expire_days: float = 0
    drain_seconds: float = 0
    metrics_file: Path | None = None
    """For one of several workers: where it leaves its metrics, beside those of the others."""


DEFAULTS = Settings()
