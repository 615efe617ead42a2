"""Puts the protocol package into the SDK's wheel and source archive."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IncludeProtocol(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        in_archive = root / "turnkeeper_protocol"
        package = in_archive if in_archive.is_dir() else root.parent / "protocol" / "turnkeeper_protocol"
        build_data["force_include"][str(package)] = "turnkeeper_protocol"
