/**
 * Squares as the map draws them. What they cost, block or cover is for the server to say.
 *
 * @import { Creature, Square } from "../client/protocol.js"
 */

const SIDES = { tiny: 1, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };

/** @param {Creature} creature */
export function sideOf({ size }) {
  return SIDES[size] ?? 1;
}

/** @param {Square | null | undefined} a @param {Square | null | undefined} b */
export function same(a, b) {
  return Boolean(a && b && a[0] === b[0] && a[1] === b[1]);
}

/** @param {Creature} creature @param {Square} square */
export function standsOn(creature, [x, y]) {
  const { at } = creature;
  return Boolean(at && x >= at[0] && y >= at[1] && x < at[0] + sideOf(creature) && y < at[1] + sideOf(creature));
}

/** 1 for neighbours, and nothing unless both are on the map. @param {Creature} a @param {Creature} b */
export function apart(a, b) {
  if (!a.at || !b.at) return undefined;
  const [from, to] = [
    [...a.at, a.altitude],
    [...b.at, b.altitude],
  ];
  return Math.max(0, ...from.flatMap((n, axis) => [to[axis] - n - sideOf(a) + 1, n - to[axis] - sideOf(b) + 1]));
}

/** Every square from one to another, so that a quick stroke leaves no gaps. @param {Square} from @param {Square} to @returns {Square[]} */
export function line([x, y], to) {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  return Array.from({ length: steps + 1 }, (_, n) => [
    x + Math.round((dx * n) / steps),
    y + Math.round((dy * n) / steps),
  ]);
}

/** @param {Square} a @param {Square} b @param {boolean} [hollow] @returns {Square[]} */
export function rectangle(a, b, hollow) {
  /** @type {Square[]} */
  const squares = [];
  for (let y = Math.min(a[1], b[1]); y <= Math.max(a[1], b[1]); y++) {
    for (let x = Math.min(a[0], b[0]); x <= Math.max(a[0], b[0]); x++) {
      if (!hollow || x === a[0] || x === b[0] || y === a[1] || y === b[1]) squares.push([x, y]);
    }
  }
  return squares;
}

/** An SVG path that fills some squares. @param {number[][]} squares */
export function filling(squares) {
  return squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
}

/** An SVG path around the edge of some squares. @param {number[][]} squares */
export function outline(squares) {
  const all = new Set(squares.map(([x, y]) => `${x} ${y}`));
  const edge = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ path) =>
    all.has(`${x} ${y}`) ? "" : path;
  return squares
    .map(
      ([x, y]) =>
        edge(x, y - 1, `M${x} ${y}h1`) +
        edge(x, y + 1, `M${x} ${y + 1}h1`) +
        edge(x - 1, y, `M${x} ${y}v1`) +
        edge(x + 1, y, `M${x + 1} ${y}v1`),
    )
    .join("");
}

/** An SVG path through the middle of a creature at each square. @param {number[][]} squares @param {number} side */
export function track(squares, side) {
  return squares.map(([x, y], index) => `${index ? "L" : "M"}${x + side / 2} ${y + side / 2}`).join("");
}
