/**
 * The ground, light, haze and fog of a map. Each kind of square is one SVG path, made once for each version of the map.
 *
 * @import { ArgsOf, BattleMap, Square } from "../client/protocol.js"
 * @import { Shape } from "../ui/dom.js"
 * @typedef {"ground" | "light" | "haze" | "fog"} Layer
 * @typedef {{layer: Layer, mark: string, value: ArgsOf<"paint">[Layer], name: string, look: string, motif?: string}} Brush
 */

import { h } from "../ui/dom.js";

/** Every kind of square, in the order of drawing. A `motif` is a path within one square. @type {Brush[]} */
export const BRUSHES = [
  { layer: "ground", mark: "#", value: "wall", name: "Wall", look: "wall" },
  { layer: "ground", mark: ".", value: "floor", name: "Floor", look: "plain" },
  {
    layer: "ground",
    mark: ":",
    value: "difficult",
    name: "Difficult",
    look: "difficult",
    motif: "m.15 .4l.12-.18 .12 .18m.18 .05l.12-.18 .12 .18m-.46 .35l.12-.18 .12 .18",
  },
  {
    layer: "ground",
    mark: "o",
    value: "obstacle",
    name: "Low obstacle",
    look: "obstacle",
    motif: "m.16 .16h.68v.68h-.68zl.68 .68m0-.68l-.68 .68",
  },
  {
    layer: "ground",
    mark: "~",
    value: "water",
    name: "Water",
    look: "water",
    motif: "m.2 .52q.15-.16 .3 0t.3 0",
  },
  {
    layer: "ground",
    mark: "^",
    value: "climb",
    name: "Climb",
    look: "climb",
    motif: "m.25 .48l.25-.22 .25 .22m-.5 .26l.25-.22 .25 .22",
  },
  { layer: "ground", mark: "_", value: "gap", name: "Gap", look: "gap", motif: "m.3 .7l.4-.4" },
  { layer: "light", mark: "s", value: "sunlight", name: "Sunlight", look: "sunlight" },
  { layer: "light", mark: "b", value: "bright", name: "Bright", look: "bright" },
  { layer: "light", mark: "d", value: "dim", name: "Dim", look: "dim" },
  { layer: "light", mark: "n", value: "darkness", name: "Darkness", look: "darkness" },
  { layer: "light", mark: "m", value: "magical_darkness", name: "Magical darkness", look: "magical" },
  { layer: "light", mark: ".", value: "scene", name: "As the scene", look: "plain" },
  { layer: "haze", mark: "l", value: "light", name: "Light haze", look: "haze", motif: "m.25 .5h.5" },
  {
    layer: "haze",
    mark: "h",
    value: "heavy",
    name: "Heavy haze",
    look: "smoke",
    motif: "m.2 .3h.5m-.4 .2h.5m-.6 .2h.5",
  },
  { layer: "haze", mark: ".", value: "clear", name: "No haze", look: "plain" },
  { layer: "fog", mark: ".", value: false, name: "Lift the fog", look: "plain" },
  { layer: "fog", mark: "?", value: true, name: "Cover with fog", look: "fog" },
];

/** The runs of one mark in a layer, as `[x, y, length]`. @param {string[]} rows @param {string} mark */
function runs(rows, mark) {
  const pattern = new RegExp(`\\u{${mark.charCodeAt(0).toString(16)}}+`, "gu");
  return rows.flatMap((row, y) => [...row.matchAll(pattern)].map((run) => [run.index, y, run[0].length]));
}

/** @param {string[]} rows @param {Brush} brush */
function patch(rows, { mark, look, motif }) {
  const found = runs(rows, mark);
  const motifs = () => found.flatMap(([x, y, n]) => Array.from({ length: n }, (_, i) => `M${x + i} ${y}${motif}`));
  return (
    found.length > 0 &&
    h(
      "g",
      { class: `is-${look}` },
      h("path.patch", { d: found.map(([x, y, n]) => `M${x} ${y}h${n}v1h-${n}z`).join("") }),
      motif && h("path.motif", { d: motifs().join("") }),
    )
  );
}

/** One square of a kind, for its button. @param {Brush} brush */
export function swatch(brush) {
  return h("svg.swatch", { viewBox: "0 0 1 1", "aria-hidden": true }, patch([brush.mark], brush));
}

/** @type {WeakMap<BattleMap, {light: string, shape: Shape}>} */
const drawings = new WeakMap();

/** A map that has not changed gives the same object, which drawing passes over. @param {BattleMap} map @param {string} light The scene's. */
export function terrain(map, light) {
  const known = drawings.get(map);
  if (known?.light === light) return known.shape;
  const { width, height } = map;
  const usual = BRUSHES.find(({ value }) => value === light && light !== "bright")?.mark ?? ".";
  const layers = { ...map, light: map.light.map((row) => row.replaceAll(".", usual)) };
  const drawn = (/** @type {(brush: Brush) => boolean} */ test) =>
    BRUSHES.filter((brush) => brush.mark !== "." && test(brush)).map((brush) => patch(layers[brush.layer], brush));
  const grid = [
    ...Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`),
    ...Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`),
  ];
  const shape = h(
    "svg.terrain",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    drawn(({ layer, look }) => layer !== "fog" && look !== "wall"),
    h("path.grid", { d: grid.join("") }),
    drawn(({ layer, look }) => layer === "fog" || look === "wall"),
  );
  drawings.set(map, { light, shape });
  return shape;
}

/** What a square is, in words. @param {BattleMap} map @param {Square} square */
export function squareInWords(map, [x, y]) {
  const kinds = BRUSHES.filter(({ layer, mark }) => mark !== "." && map[layer][y]?.[x] === mark);
  return kinds.map(({ layer, name }) => (layer === "fog" ? "under fog" : name.toLowerCase())).join(", ") || "floor";
}

/** The left, top, right and bottom of what a seat can see of the map. @param {BattleMap} map */
export function knownPart({ ground, width, height }) {
  const rows = ground.flatMap((row, y) => (/[^?]/.test(row) ? [[y, row.search(/[^?]/), row.search(/\?*$/)]] : []));
  if (!rows.length) return [0, 0, width, height];
  const [lefts, rights] = [1, 2].map((place) => rows.map((row) => row[place]));
  return [Math.min(...lefts), rows[0][0], Math.max(...rights), rows[rows.length - 1][0] + 1];
}
