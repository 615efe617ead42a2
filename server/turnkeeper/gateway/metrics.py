"""What `/metrics` reports."""

from collections import Counter
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from turnkeeper.rooms.node import Node


class Metrics(Collector):
    """Plain numbers that are read when scraped. The library's own counters take a lock for every command."""

    def __init__(self, node: Node) -> None:
        self.connections = 0
        self.commands = 0
        self.refusals: Counter[str] = Counter()
        self._node = node
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("turnkeeper_connections", "Open WebSocket connections.", self.connections)
        yield GaugeMetricFamily("turnkeeper_rooms", "Rooms in this node's memory.", len(self._node.rooms))
        yield CounterMetricFamily("turnkeeper_commands", "Commands acknowledged.", self.commands)
        refusals = CounterMetricFamily("turnkeeper_refusals", "Frames answered with an error.", labels=["code"])
        for code, count in self.refusals.items():
            refusals.add_metric([code], count)
        yield refusals

    def render(self) -> bytes:
        return generate_latest(self._registry)
