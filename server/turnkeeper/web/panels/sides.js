/**
 * A fight in which whole sides take turns: their rolls, their morale, and what their creatures declare.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, oneOf, segments, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { withTitles } from "../ui/words.js";

/** The sides in this round's order, then any that have no place yet. None if creatures take turns singly. @param {Table} table */
export function sidesOf({ encounter, fighters }) {
  if (!encounter || (!encounter.sides.length && encounter.phase !== "declaring")) return [];
  const present = fighters.map(({ side }) => side);
  return [...new Set([...encounter.sides, ...present])].filter((side) => present.includes(side));
}

/** @param {Table} table @param {string} side */
export function sideHeading(table, side) {
  const total = table.encounter?.side_initiative[side];
  return h(
    ".heading.place.side",
    h("h3.eyebrow", side),
    total !== undefined && h("span.badge", `Initiative ${total}`),
    table.gm &&
      side !== "party" &&
      table.has("check_morale") &&
      button("Morale", () => table.send("check_morale", { side }), {
        class: "quiet small",
        "aria-label": `Check the morale of the ${side}`,
      }),
  );
}

/** For the GM, the creatures of a side that may act, to go through in any order. @param {Table} table @param {Creature} shown */
export function stillToAct(table, shown) {
  const { acting } = table;
  const names = acting.map(
    ({ id, name, left }) => /** @type {[string, string]} */ ([id, left?.action ? name : `${name} ✓`]),
  );
  return (
    table.gm &&
    Boolean(table.encounter?.side) &&
    acting.length > 1 &&
    segments("Acting now", names, shown.id, (id) => (table.picked = id))
  );
}

/** @param {Table} table @param {Creature[]} creatures */
export function declaring(table, creatures) {
  if (!table.may("declare")) return null;
  const options = withTitles(table.choicesOf("declare", "action"));
  return select(oneOf("Declare…", options), {
    class: "declare",
    value: "",
    "aria-label": `Declare for ${creatures.length > 1 ? "those ticked" : creatures[0].name}`,
    onchange: ({ value }) =>
      table.send("declare", { creatures: creatures.map(({ id }) => id), action: /** @type {any} */ (value) }),
  });
}
