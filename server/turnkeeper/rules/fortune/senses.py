"""How far apart creatures are, what light they stand in, and who can make out whom."""

from turnkeeper_protocol.values import Light, Square

from turnkeeper.engine.entities import Creature
from turnkeeper.engine.state import Table
from turnkeeper.rules.shared.conditions import flagged, held
from turnkeeper.rules.shared.geometry import Space, straight
from turnkeeper.rules.shared.maps import WALL, ground, on_the_map, space_of

from .figures import passive_perception

_PAINTED: dict[str, Light] = {"s": "sunlight", "b": "bright", "d": "dim", "n": "darkness", "m": "magical_darkness"}


def distance(table: Table, one: Creature, other: Creature, declared: int | None = None) -> int | None:
    """By the map if both are on it, and otherwise as declared. None if nobody has said."""
    if one.at and other.at and (here := space_of(table, one)) and (there := space_of(table, other)):
        return here.distance(there)
    if declared is not None:
        return declared
    return 0 if one.id == other.id else 1 if other.id in one.engaged else None


def within(table: Table, one: Creature, other: Creature, squares: int, declared: int | None = None) -> bool:
    apart = distance(table, one, other, declared)
    return apart is not None and apart <= squares


def beside(table: Table, creature: Creature) -> list[Creature]:
    near = table.creatures() if creature.at else [table.creature(id) for id in creature.engaged]
    return [other for other in near if other.id != creature.id and within(table, creature, other, 1)]


def light_on(table: Table, creature: Creature) -> Light:
    scene = table.scene
    if scene is None:
        return "bright"
    map, space = table.map, space_of(table, creature)
    light = _PAINTED.get(map.light[space.y][space.x], scene.light) if map and space else scene.light
    if light not in ("dim", "darkness"):
        return light
    if not (map and space):
        return "bright" if creature.light or any(each.light for each in beside(table, creature)) else light
    for bearer, lamp in on_the_map(table):
        apart = lamp.distance(space)
        if (
            bearer.light > 0
            and apart <= 2 * bearer.light
            and all(ground(map, each) != WALL for each in _between(lamp, space))
        ):
            if apart <= bearer.light:
                return "bright"
            light = "dim"
    return light


def _between(start: Space, end: Space) -> list[Square]:
    return straight((start.x, start.y), (end.x, end.y))


def _in_range(table: Table, viewer: Creature, apart: int | None, *senses: str, unless_told: bool = False) -> bool:
    reach = max([table.sheet(viewer).senses.get(sense, 0) for sense in senses])
    return reach > 0 and (unless_told if apart is None else apart <= reach)


def _hindrance(table: Table, viewer: Creature, other: Creature, apart: int | None) -> tuple[str, bool] | None:
    """What keeps the eyes from it, and whether that is the viewer's own trouble."""
    if blind := flagged(table, viewer, "blind"):
        return blind, True
    true_sight = _in_range(table, viewer, apart, "truesight", unless_told=True)
    if not true_sight and (unseen := flagged(table, other, "unseen")):
        return unseen, False
    if table.scene is None:
        return None
    map, here, there = table.map, space_of(table, viewer), space_of(table, other)
    line = [(here.x, here.y), *_between(here, there)] if here and there else []
    if map and any(map.haze[y][x] == "h" for x, y in line):
        return "heavily obscured", False
    light = light_on(table, other)
    if true_sight:
        return None
    if light == "magical_darkness" or (map and any(map.light[y][x] == "m" for x, y in line)):
        return "in magical darkness", False
    if light == "darkness" and not _sees_in_the_dark(table, viewer, apart):
        return "in darkness", False
    return None


def _sees_in_the_dark(table: Table, viewer: Creature, apart: int | None) -> bool:
    dazzled = light_on(table, viewer) in ("sunlight", "bright")
    return not dazzled and _in_range(table, viewer, apart, "darkvision", unless_told=True)


def why_unseen(table: Table, viewer: Creature, other: Creature, declared: int | None = None) -> tuple[str, bool] | None:
    """None if the viewer can make the other out. Otherwise the reason, and whether it lies with the viewer."""
    if other.hidden and not viewer.hidden and other.side != viewer.side:
        return "unseen", False
    if viewer.id == other.id or not (viewer.conditions or other.conditions or table.get("stage")):
        return None
    if unaware := flagged(table, viewer, "unaware"):
        return unaware, True
    apart = distance(table, viewer, other, declared)
    grounded = not (viewer.altitude or other.altitude)
    if _in_range(table, viewer, apart, "keensense", "blindsight", *["tremorsense"] * grounded):
        return None
    hiding = held(other, "hiding")
    if hiding and other.side != viewer.side and hiding.dc > passive_perception(table.sheet(viewer)):
        return "hiding", False
    return _hindrance(table, viewer, other, apart)


def perceives(table: Table, viewer: Creature, other: Creature) -> bool:
    return why_unseen(table, viewer, other) is None


def obscurity(table: Table, viewer: Creature) -> tuple[int, str]:
    """For looking about where it stands: 0 if all is clear, 1 if it is lightly obscured and 2 if heavily, and why."""
    if blind := flagged(table, viewer, "blind") or flagged(table, viewer, "unaware"):
        return 2, blind
    map, space = table.map, space_of(table, viewer)
    haze = ".lh".index(map.haze[space.y][space.x]) if map and space else 0
    haze = max(haze, bool(flagged(table, viewer, "lightly obscured")))
    light = light_on(table, viewer)
    gloom = (
        0
        if _in_range(table, viewer, 0, "truesight")
        else {"dim": 1, "darkness": 2, "magical_darkness": 2}.get(light, 0)
    )
    if gloom and light != "magical_darkness" and _sees_in_the_dark(table, viewer, 0):
        gloom -= 1
    return max((gloom, {"dim": "dim light"}.get(light, light.replace("_", " "))), (haze, "haze"))
