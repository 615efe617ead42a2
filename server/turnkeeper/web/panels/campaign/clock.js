/**
 * The game's clock, with a button for each usual stretch of time.
 *
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import { button, checkbox, SMALL } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { figures, span } from "./party.js";

const DAY = 86_400;

/** @param {Table} table */
export function clockPage(table) {
  const { seconds = 0, text = "" } = table.view.clock ?? {};
  const { minutes: usual } = figures(table);
  const inDungeon = Boolean(table.view.campaign?.in_dungeon);
  const stretches = [...new Set([usual.dungeon_check, usual.conversation, 60, 240, 1440])].filter(Boolean);
  const now = {
    day: Math.floor(seconds / DAY) + 1,
    hour: Math.floor((seconds % DAY) / 3600),
    minute: Math.floor((seconds % 3600) / 60),
  };
  return [
    h(
      ".heading",
      h("h2", text),
      button("Set the clock", () => openCommand(table, "set_clock", { given: now }), SMALL),
    ),
    h(".daylight", { "--share": ((seconds % DAY) / DAY).toFixed(3) }),
    h(
      ".row.place",
      stretches.map((minutes) =>
        button(`+ ${span(minutes)}`, () => table.send("pass_time", { minutes }), { "data-repeats": true }),
      ),
    ),
    checkbox(`In a dungeon: a check takes ${span(usual.dungeon_check)}`, {
      checked: inDungeon,
      onchange: () => table.send("edit_campaign", { in_dungeon: !inDungeon }),
    }),
  ];
}
