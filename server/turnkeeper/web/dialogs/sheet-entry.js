/**
 * Adds, changes or removes one attack, spell, reaction, extra damage or counter of a sheet.
 *
 * @import { Creature, Schema } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 * @typedef {keyof typeof LISTS} List
 */

import { button, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { record } from "./fields.js";

/** For each list of a sheet: what one entry is called, and the fields that come before the fold. */
export const LISTS = {
  attacks: { one: "an attack", first: ["damage_type", "reach", "range"] },
  spells: {
    one: "a spell",
    first: [
      "mana",
      "cast",
      "range",
      "damage",
      "damage_type",
      "healing",
      "to_hit",
      "save",
      "dc",
      "half",
      "concentration",
      "area",
    ],
  },
  reactions: { one: "a reaction", first: ["trigger", "ac", "mana", "attack", "halves"] },
  extra_damage: { one: "extra damage", first: ["needs", "once_a_turn"] },
  counters: { one: "a counter", first: ["resets"] },
};

/** @param {Table} table @param {Creature} creature @param {List} list @param {string} [name] Without one, a new entry. */
export function openSheetEntry(table, creature, list, name) {
  const { items } = table.schemaOf("edit_creature", list);
  /** Read again on saving, so as to keep what someone else has changed meanwhile. @returns {{name: string}[]} */
  const entries = () => table.sheet(creature)?.[list] ?? [];
  const { one, first } = LISTS[list];
  const initial = entries().find((each) => each.name === name);
  const fields = record(table, table.resolve(/** @type {Schema} */ (items)), { initial, first });

  /** @param {{name: string}[]} instead */
  function save(...instead) {
    const all = [...entries()];
    const place = all.findIndex((each) => each.name === name);
    all.splice(place < 0 ? all.length : place, 1, ...instead);
    return table.edit(creature, { [list]: all });
  }

  openDialog(name ? `Edit ${name}` : `Add ${one}`, (close) =>
    h(
      "form.stack",
      { onsubmit: () => save(fields.read()).then(close) },
      h(".fields", fields.view()),
      h(".row", submit("Save"), name && button("Remove", () => save().then(close), { class: "quiet" })),
    ),
  );
}
