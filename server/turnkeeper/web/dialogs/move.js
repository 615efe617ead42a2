/**
 * Moving without a grid: say who is within reach afterwards.
 *
 * @import { ArgsOf, Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { filledIn, labelled, numberOrNothing, oneOf, select, submit, ticks } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { titled, withTitles } from "../ui/words.js";

const PACES = withTitles(["walk", "fly", "swim", "climb", "burrow"]);
const RETREATS = ["fighting", "full"].map((id) => ({ id, name: `A ${id} retreat` }));

/** @param {Table} table @param {Creature} mover */
export function openMove(table, mover) {
  /** @type {Set<string>} */
  const leave = new Set();
  /** @type {Set<string>} */
  const engage = new Set();
  const moment = table.moment("move");
  const unit = table.takes("move", "feet") ? "feet" : "squares";
  /** @param {string} label @param {string} name */
  const number = (label, name) =>
    table.takes("move", name) && labelled(label, h("input", { name, type: "number", min: 0 }));

  /** @param {HTMLFormElement} form */
  function move(form) {
    const { far, retreat, how, by, difficult, altitude, height_cm } = filledIn(form);
    return table.send("move", {
      ...moment,
      creature: mover.id,
      leave: [...leave],
      engage: [...engage],
      [unit]: Number(far),
      retreat: /** @type {ArgsOf<"move">["retreat"]} */ (retreat || undefined),
      how: /** @type {ArgsOf<"move">["how"]} */ (how),
      by: /** @type {ArgsOf<"move">["by"]} */ (by || undefined),
      difficult: numberOrNothing(difficult),
      altitude: numberOrNothing(altitude),
      height_cm: numberOrNothing(height_cm),
    });
  }

  openDialog(`Move ${mover.name}`, (close) => {
    const { engaged, left } = table.creature(mover.id) ?? mover;
    const others = table.creatures.filter(({ id, status }) => id !== mover.id && status !== "dead");
    const near = others.filter(({ id }) => engaged.includes(id));
    /** @type {[string, string][]} */
    const ways = [
      ["walk", "Walk"],
      ["jump", "Jump"],
      ["teleport", "Teleport"],
      ["forced", "Forced"],
    ];
    return h(
      "form.stack",
      { onsubmit: (form) => move(form).then(close) },
      near.length > 0 && ticks("Away from", near, leave),
      ticks(
        "Up to",
        others.filter((each) => !near.includes(each)),
        engage,
      ),
      h(
        ".fields",
        labelled(
          titled(unit),
          h("input", { name: "far", type: "number", min: 0, placeholder: `${left?.movement} left` }),
        ),
        labelled("How", select(table.gm ? ways : ways.slice(0, -1), { name: "how" })),
        near.length > 0 &&
          table.takes("move", "retreat") &&
          labelled("Retreat", select(oneOf("As declared", RETREATS), { name: "retreat" })),
      ),
      h(
        "details",
        h("summary", table.takes("move", "altitude") ? "Terrain and height" : "Swimming, climbing and flying"),
        h(
          ".fields",
          number("Difficult squares", "difficult"),
          labelled("By", select(oneOf("Its usual way", PACES), { name: "by" })),
          number("Ends at a height of", "altitude"),
          number("A high jump, in cm", "height_cm"),
        ),
      ),
      h(".row", submit("Move")),
    );
  });
}
