/**
 * The map's tool while something is being aimed: it picks the creatures or the square, and shows what an area covers.
 *
 * @import { Square } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { h } from "../ui/dom.js";
import { creaturesOn } from "./moving.js";
import { Preview } from "./preview.js";
import { filling, outline, same } from "./squares.js";

export class Aiming {
  #area;

  /** @param {Table} table @param {() => void} changed */
  constructor(table, changed) {
    this.table = table;
    this.#area = new Preview("area", changed);
  }

  #covered() {
    const { table } = this;
    const { area, at, creature } = table.aim ?? {};
    return this.#area.of(table, area && at && { area, at, creature });
  }

  /** @returns {string[]} */
  get caught() {
    return this.#covered()?.creatures ?? this.table.aim?.chosen ?? [];
  }

  /** @param {Square} square */
  hover(square) {
    if (this.table.aim?.onSquare) this.table.aim.at = square;
  }

  /** A finger cannot hover, so its first tap only shows the area. @param {Square} square */
  tap(square) {
    const { aim } = this.table;
    if (!aim) return;
    const [there] = creaturesOn(this.table, square);
    if (!aim.onSquare) return there && aim.choose(there.id);
    const seen = !aim.area || same(aim.at, square);
    aim.at = square;
    return seen && aim.finish();
  }

  cancel() {
    this.table.aim = null;
  }

  marks() {
    const at = this.table.aim?.at;
    const squares = this.#covered()?.squares ?? (at ? [at] : []);
    return [h("path.area-of-effect", { d: filling(squares) }), h("path.area-edge", { d: outline(squares) })];
  }

  status() {
    const names = this.table.namesOf(this.caught);
    return this.#covered() && h("p", names ? `Catches ${names}.` : "Catches nobody in sight.");
  }
}
