/**
 * What a new room shows its GM: the invitation, and the steps to a first fight.
 *
 * @import { Table } from "../state/table.js"
 */

import { invitation } from "../dialogs/links.js";
import { card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listed } from "../ui/words.js";

/** @param {Table} table */
export function firstSteps(table) {
  const { encounter, journey, crawl, meeting } = table.view;
  if (!table.gm || encounter || journey || crawl || meeting || table.subject || table.scene) return null;
  const players = table.seats.filter(({ role }) => role === "player").map(({ name }) => name);
  const foes = table.creatures.some(({ pc, status }) => !pc && status !== "dead");
  /** @param {boolean} done @param {string} title @param {string} text */
  const step = (done, title, text) => h("li", { class: done && "done" }, h("strong", title), h("span", text));
  return card(
    "First steps",
    { class: "first-steps" },
    h("h2", "Gather the party"),
    invitation(table),
    h(
      "ol",
      step(
        players.length > 0,
        "Players scan the code",
        players.length ? `At the table: ${listed(players)}.` : "Each gives a name and picks a character.",
      ),
      step(foes, "Add some foes", "Type “4 goblins” under the list of creatures."),
      step(false, "Start a fight", "Initiative is rolled for everyone."),
    ),
  );
}
