/**
 * The GM's tool for drawing on the map and for lifting its fog.
 *
 * @import { Square } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { filling, line, outline, rectangle } from "./squares.js";
import { BRUSHES, swatch } from "./terrain.js";

export class Painting {
  /** The squares of the stroke under the hand, or on its way to the server. @type {Square[]} */
  #stroke = [];
  /** Where a box began, or where the brush last was. @type {Square | null} */
  #from = null;

  /** @param {Table} table @param {boolean} fog Whether it is for the fog, or for everything else. */
  constructor(table, fog) {
    this.table = table;
    this.brushes = BRUSHES.filter(({ layer }) => (layer === "fog") === fog);
    this.brush = this.brushes[0];
    this.shape = fog ? "box" : "brush";
  }

  /** @param {Square} square */
  grab(square) {
    [this.#from, this.#stroke] = [square, [square]];
    return true;
  }

  /** @param {Square} square */
  drag(square) {
    if (!this.#from) return;
    if (this.shape !== "brush") this.#stroke = rectangle(this.#from, square, this.shape === "outline");
    else [this.#from, this.#stroke] = [square, [...this.#stroke, ...line(this.#from, square).slice(1)]];
  }

  /** @param {Square} square */
  hover(square) {
    if (this.shape !== "brush") this.drag(square);
  }

  async drop() {
    const stroke = this.#stroke;
    const squares = [...new Map(stroke.map((square) => [String(square), square])).values()];
    this.#from = null;
    try {
      await this.table.send("paint", { scene: this.table.scene?.id, squares, [this.brush.layer]: this.brush.value });
    } finally {
      if (this.#stroke === stroke) this.#stroke = [];
    }
  }

  /** Without dragging, a box takes a tap on each of two corners. @param {Square} square */
  tap(square) {
    const begun = this.#from;
    if (begun) this.drag(square);
    else this.grab(square);
    return (begun || this.shape === "brush") && this.drop();
  }

  cancel() {
    [this.#from, this.#stroke] = [null, []];
  }

  marks() {
    return [
      h("g", { class: `is-${this.brush.look}` }, h("path.patch", { d: filling(this.#stroke) })),
      h("path.reachable-edge", { d: outline(this.#stroke) }),
    ];
  }

  status() {
    const [first, last] = [this.#stroke[0], this.#stroke[this.#stroke.length - 1]];
    if (!this.#from || this.shape === "brush") return null;
    return h("p", h("strong", `${last[0] - first[0] + 1} × ${last[1] - first[1] + 1}`), " Now the opposite corner.");
  }

  palette() {
    const layers = [...new Set(this.brushes.map(({ layer }) => layer))];
    const firstOf = (/** @type {string} */ layer) => this.brushes.find((each) => each.layer === layer) ?? this.brush;
    return [
      h(
        ".palette.brush-kinds",
        layers.length > 1 &&
          segments(
            "Layer",
            layers.map((layer) => [layer, titled(layer)]),
            this.brush.layer,
            (layer) => (this.brush = firstOf(layer)),
          ),
        segments(
          "Shape",
          [
            ["brush", "Brush"],
            ["box", "Box"],
            ["outline", "Outline"],
          ],
          this.shape,
          (shape) => [(this.shape = shape), this.cancel()],
        ),
      ),
      h(
        ".palette.brushes",
        this.brushes.map(
          (brush) =>
            brush.layer === this.brush.layer &&
            button([swatch(brush), brush.name], () => (this.brush = brush), {
              class: "quiet small",
              "aria-pressed": brush === this.brush,
            }),
        ),
      ),
    ];
  }
}
