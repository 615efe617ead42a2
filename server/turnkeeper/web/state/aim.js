/**
 * Whom a creature has in its sights, and an action that waits to be told its targets or its square.
 *
 * @import { Area, Creature, Square } from "../client/protocol.js"
 * @import { Table } from "./table.js"
 *
 * @typedef {object} Wanted
 * @property {string} title
 * @property {string} [creature] Who aims.
 * @property {boolean} [onSquare] It wants a square of the map, and otherwise creatures.
 * @property {Area} [area] To show around that square.
 * @property {number} [most] How many creatures. Up to a finite number, one may be chosen several times.
 * @property {boolean} [friendly] Friends are offered first.
 */

import { Refused } from "../client/connection.js";
import { apart } from "../map/squares.js";

/** The other living creatures, the nearest first. @param {Table} table @param {Creature} creature */
export function othersAround(table, creature) {
  const far = (/** @type {Creature} */ other) =>
    apart(creature, other) ?? (creature.engaged.includes(other.id) ? 1 : Number.MAX_SAFE_INTEGER);
  const others = table.creatures.filter(({ id, status }) => id !== creature.id && status !== "dead");
  const measured = others.map((other) => ({ other, squares: far(other) }));
  return measured.sort((a, b) => a.squares - b.squares).map(({ other }) => other);
}

/** The target that was chosen for it, or else the nearest enemy that stands. @param {Table} table @param {Creature} creature */
export function targetOf(table, creature) {
  const others = othersAround(table, creature);
  return (
    others.find(({ id }) => id === table.targets.get(creature.id)) ??
    others.find(({ side, status }) => side !== creature.side && status === "up")
  );
}

export class Aim {
  /** @type {string[]} */
  chosen = [];
  /** @type {Square | undefined} */
  at;
  #sending = false;

  /** @param {Table} table @param {Wanted} wanted @param {(aim: Aim) => Promise<unknown>} send */
  static begin(table, wanted, send) {
    table.aim = new Aim(table, wanted, send);
    if (wanted.onSquare || table.creature(wanted.creature)?.at) table.showMap();
  }

  /** @param {Table} table @param {Wanted} wanted @param {(aim: Aim) => Promise<unknown>} send */
  constructor(table, { title, creature, onSquare = false, area, most = 1, friendly = false }, send) {
    this.table = table;
    this.title = title;
    this.creature = creature;
    this.onSquare = onSquare;
    this.area = area;
    this.most = most;
    this.friendly = friendly;
    this.send = send;
  }

  /** The last that it may have sets it off. @param {string} id */
  choose(id) {
    const again = this.most === Infinity && this.chosen.includes(id);
    this.chosen = again ? this.chosen.filter((each) => each !== id) : [...this.chosen, id];
    return this.chosen.length >= this.most && this.finish();
  }

  /** After a refusal it is still there, to be aimed better. */
  async finish() {
    if (this.#sending) return;
    if (!this.at && !this.chosen.length)
      throw new Refused("bad_request", this.onSquare ? "Pick a square on the map first." : "Choose someone first.");
    this.#sending = true;
    try {
      await this.send(this);
      if (this.table.aim === this) this.table.aim = null;
    } finally {
      [this.#sending, this.chosen] = [false, []];
    }
  }
}
