/**
 * Creatures as they stand on the map.
 *
 * @import { Creature, Square } from "../client/protocol.js"
 */

import { fullness } from "../panels/vitals.js";
import { h } from "../ui/dom.js";
import { sideOf } from "./squares.js";

/** "Goblin 12" as "G12", "Dire Wolf" as "DW" and "Brom" as "Br". @param {string} name */
function initials(name) {
  const words = name.trim().split(/\s+/);
  const [first, last] = [[...words[0]], words[words.length - 1]];
  if (words.length === 1) return first.slice(0, 2).join("");
  return first[0] + (/^\d{1,3}$/.test(last) ? last : [...last][0]);
}

/** @param {Creature} creature */
export function creatureInWords({ name, health, conditions, altitude, hidden }) {
  const states = conditions.map((condition) => condition.name);
  return [name, health, ...states, altitude > 0 && `${altitude} up`, hidden && "hidden"].filter(Boolean).join(", ");
}

/** @param {Creature} creature @param {Square} at @param {unknown[]} marks Classes, such as `acting` and `aimed-at`. */
export function token(creature, [x, y], marks) {
  const { id, name, side, status, hidden, conditions, altitude, readied } = creature;
  const ghost = marks.includes("ghost");
  const words = ghost ? null : creatureInWords(creature);
  return h(
    ".token",
    {
      key: ghost ? "(ghost)" : id,
      role: ghost ? null : "img",
      "aria-label": words,
      "aria-hidden": ghost || null,
      title: words,
      class: [side === "party" ? "friend" : "foe", status, hidden && "veiled", ...marks],
      "--x": x,
      "--y": y,
      "--side": sideOf(creature),
      "--share": fullness(creature).toFixed(2),
    },
    h("span.face", initials(name)),
    (conditions.length > 0 || Boolean(readied)) && h("span.afflicted"),
    altitude > 0 && h("span.aloft", `↑${altitude}`),
  );
}

/** How far a creature's torch shines. @param {Creature} creature */
export function glow(creature) {
  const { at, light } = creature;
  if (!at || !light) return null;
  const square = (/** @type {number} */ far) => {
    const side = sideOf(creature) + 2 * far;
    return h("rect.glow", { x: at[0] - far, y: at[1] - far, width: side, height: side, rx: 0.5 });
  };
  return [square(2 * light), square(light)];
}
