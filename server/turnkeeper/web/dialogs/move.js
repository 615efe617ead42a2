/**
 * Moving without a grid: say who is within reach afterwards.
 *
 * @import { ArgsOf, Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { filledIn, labelled, select, submit, ticks } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {Table} table @param {Creature} mover */
export function openMove(table, mover) {
  /** @type {Set<string>} */
  const leave = new Set();
  /** @type {Set<string>} */
  const engage = new Set();
  const moment = table.moment("move");

  /** @param {HTMLFormElement} form */
  function move(form) {
    const { squares, how } = filledIn(form);
    return table.send("move", {
      ...moment,
      creature: mover.id,
      leave: [...leave],
      engage: [...engage],
      squares: Number(squares),
      how: /** @type {ArgsOf<"move">["how"]} */ (how),
    });
  }

  openDialog(`Move ${mover.name}`, (close) => {
    const { engaged, left } = table.creature(mover.id) ?? mover;
    const others = table.creatures.filter(({ id, status }) => id !== mover.id && status !== "dead");
    const near = others.filter(({ id }) => engaged.includes(id));
    /** @type {[string, string][]} */
    const ways = [
      ["walk", "Walk"],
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
          "Squares",
          h("input", { name: "squares", type: "number", min: 0, placeholder: `${left?.movement} left` }),
        ),
        labelled("How", select(table.gm ? ways : ways.slice(0, 2), { name: "how" })),
      ),
      h(".row", submit("Move")),
    );
  });
}
