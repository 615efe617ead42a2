/**
 * The creatures that are not on the map yet, each a button that asks for its square.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Aim } from "../state/aim.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Table} table */
function unplaced(table) {
  return table.cast.filter((each) => !each.at && each.status !== "dead" && table.controls(each));
}

/** The next of its side is asked for at once, so that six goblins take seven taps. @param {Table} table @param {Creature} creature */
function place(table, { id, name, side }) {
  Aim.begin(table, { title: `Place ${name}`, onSquare: true }, async ({ at }) => {
    await table.send("place", { creature: id, at });
    const next = unplaced(table).find((each) => each.side === side);
    if (next) place(table, next);
  });
}

/** @param {Table} table */
export function waitingToBePlaced(table) {
  const [waiting, scene] = [unplaced(table), table.scene?.id ?? ""];
  const party = table.gm && !table.preparing && waiting.filter(({ side }) => side === "party").length > 1;
  const bringIn = () =>
    Aim.begin(table, { title: "Place the party", onSquare: true }, ({ at }) => table.send("open_scene", { scene, at }));
  return (
    waiting.length > 0 &&
    h(
      ".palette",
      { role: "group", "aria-label": "Not on the map" },
      h("span.eyebrow", "Place"),
      party && button("The party", bringIn, { class: "primary small" }),
      waiting.map((each) => button(each.name, () => place(table, each), { key: each.id, class: "small" })),
    )
  );
}
