/**
 * Asks the party, or the ticked creatures, for a check or a save.
 *
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { checkbox, filledIn, labelled, numberOrNothing, segments, select, submit, ticks } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";

/** @param {Table} table */
export function openCheck(table) {
  const party = table.creatures.filter(({ pc, status }) => pc && status !== "dead").map(({ id }) => id);
  const chosen = new Set(table.ticked.size ? table.ticked : party);
  const { skills = {}, abilities = {}, saves } = table.book.tables;
  let command = "check";

  /** @param {HTMLFormElement} form */
  function ask(form) {
    const { what, dc, secret, group } = filledIn(form);
    const creatures = [...chosen].filter((id) => table.creature(id));
    if (!creatures.length) throw new Refused("bad_request", "Tick who rolls.");
    const own = command === "check" ? { skill: what, group: group ? true : undefined } : { ability: what };
    return table.roll(command, { creatures, dc: numberOrNothing(dc), secret: Boolean(secret), ...own });
  }

  openDialog("Ask for a check", (close) => {
    const checking = command === "check";
    const names = checking ? [...Object.keys(skills), ...Object.keys(abilities)] : (saves ?? Object.keys(abilities));
    return h(
      "form.stack",
      { onsubmit: (form) => ask(form).then(close) },
      segments(
        "Kind of roll",
        [
          ["check", "Check"],
          ["save", "Save"],
        ],
        command,
        (kind) => (command = kind),
      ),
      h(
        ".fields",
        labelled(
          checking ? "Skill" : saves ? "Against" : "Ability",
          select(
            names.map((name) => [name, titled(abilities[name] ?? name)]),
            { name: "what", autofocus: true },
          ),
        ),
        table.takes(command, "dc") && labelled("DC", h("input", { name: "dc", type: "number", placeholder: "None" })),
      ),
      ticks("Who rolls", table.creatures, chosen),
      checkbox("Only I see the rolls", { name: "secret" }),
      table.takes(command, "group") && checkbox("As a group: half must pass", { name: "group" }),
      h(".row", submit("Roll")),
    );
  });
}
