"""A fight, and where it takes place."""

import functools

from turnkeeper_protocol import entities as view

from ..entities import Doom, Encounter, Map, Scene, Stage
from ..sight import Eyes
from ..state import Table
from .base import seen_among, shows

FOG = "?"


@shows(Encounter)
def _encounter(table: Table, encounter: Encounter, eyes: Eyes) -> view.EncounterView:
    acting = seen_among(table, encounter.marker.acting, eyes)
    unseen_turn = bool(encounter.marker.acting) and not acting
    marker = encounter.shown if unseen_turn else encounter.marker
    totals, sides = encounter.initiative, encounter.sides
    order = seen_among(table, encounter.order, eyes)
    if sides and not eyes.gm:
        in_sight = {table.creature(id).side for id in order}
        sides = tuple([side for side in sides if side in in_sight])
    return view.EncounterView(
        round=marker.round,
        order=order,
        acting=acting,
        active=marker.active if eyes.sees(table.creature_by(marker.active)) else None,
        turn=marker.turn,
        initiative=totals if eyes.gm else {id: n for id, n in totals.items() if eyes.knows(table.creature_by(id))},
        waiting_for_gm=unseen_turn,
        side=marker.side if marker.side in sides else None,
        phase=marker.phase,
        sides=sides,
        side_initiative={side: total for side, total in encounter.side_initiative.items() if side in sides},
    )


@shows(Doom)
def _doom(_: Table, doom: Doom, eyes: Eyes) -> view.DoomView:
    return view.DoomView(doom.tokens if eyes.gm else doom.tokens - doom.unseen)


@shows(Stage)
def _stage(table: Table, stage: Stage, _: Eyes) -> view.StageView:
    scene: Scene = table.get(f"scene/{stage.scene}")
    return view.StageView(scene.id, scene.name, scene.light)


@shows(Scene)
def _scene(_: Table, scene: Scene, eyes: Eyes) -> view.SceneView | None:
    return view.SceneView(scene.name, scene.notes, scene.light) if eyes.gm else None


def as_known(map: Map, eyes: Eyes) -> Map:
    """The map without what the fog covers. A player's paths are found on this one, so they give nothing away."""
    if eyes.gm or not any(FOG in row for row in map.fog):
        return map

    def masked(layer: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([_masked(row, fog) for row, fog in zip(layer, map.fog, strict=True)])

    return Map(map.id, map.width, map.height, masked(map.ground), masked(map.light), masked(map.haze), map.fog)


@functools.lru_cache(maxsize=4096)
def _masked(row: str, fog: str) -> str:
    return "".join([FOG if over == FOG else square for square, over in zip(row, fog, strict=True)])


@shows(Map)
def _map(table: Table, map: Map, eyes: Eyes) -> view.MapView | None:
    if not eyes.gm and map is not table.map:
        return None
    known = as_known(map, eyes)
    return view.MapView(known.width, known.height, known.ground, known.light, known.haze, known.fog)
