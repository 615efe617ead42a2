/**
 * Writing a table of wandering creatures.
 *
 * @import { EncounterTable } from "../client/exploring.js"
 * @import { Table } from "../state/table.js"
 */

import { button, datalist, filledIn, iconButton, labelled, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";

const COLUMNS = { low: "From", high: "To", count: "How many", name: "Creature", note: "Note" };

/** @param {Table} table @param {EncounterTable} [old] */
export function openEncounterTable(table, old) {
  /** @type {Record<string, string | number | null>[]} */
  const rows = (old?.rows ?? [{ low: 1, high: 6, count: "1d6", name: "" }]).map((row) => ({ count: "1", ...row }));
  /** @type {string[]} */
  let monsters = [];
  table.line.query("bestiary", { pc: false, limit: 500 }).then(
    ({ entries }) => [(monsters = entries.map(({ name }) => name)), redraw()],
    () => {}, // The names are only suggestions.
  );

  function addRow() {
    const next = Number(rows.at(-1)?.high ?? 0) + 1;
    rows.push({ low: next, high: next, count: "1d6", name: "" });
  }

  /** @param {HTMLFormElement} form */
  function save(form) {
    const { name, dice } = filledIn(form);
    const written = rows.map((row) => ({
      low: Number(row.low),
      high: Number(row.high),
      count: String(row.count),
      name: String(row.name).trim(),
      note: row.note ? String(row.note) : undefined,
    }));
    return table.send("set_encounter_table", { table: old?.id, name, roll: dice, rows: written });
  }

  /** @param {(typeof rows)[number]} row @param {number} index */
  const line = (row, index) =>
    h(
      "li",
      Object.entries(COLUMNS).map(([column, label]) =>
        h("input", {
          class: `cell-${column}`,
          value: row[column] ?? "",
          type: column === "low" || column === "high" ? "number" : "text",
          list: column === "name" ? "monsters" : null,
          required: column !== "note",
          placeholder: label,
          "aria-label": `Row ${index + 1}: ${label}`,
          oninput: ({ value }) => (row[column] = value),
        }),
      ),
      iconButton("close", `Remove row ${index + 1}`, () => rows.splice(index, 1), { disabled: rows.length < 2 }),
    );

  openDialog(old ? `Edit ${old.name}` : "A new encounter table", (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => save(form).then(close) },
      h(
        ".fields",
        labelled("Name", h("input", { name: "name", required: true, maxlength: 80, initial: old?.name })),
        labelled("Dice", h("input", { name: "dice", required: true, initial: old?.roll ?? "1d6" })),
      ),
      h("p.note", "Each row has the rolls that it covers, how many come, and what they are."),
      h("ol.encounter-rows", rows.map(line)),
      datalist("monsters", monsters),
      h(
        ".row",
        submit("Save"),
        button("Add a row", addRow),
        old &&
          button("Remove", () => table.send("remove_encounter_table", { table: old.id }).then(close), {
            class: "quiet",
          }),
      ),
    ),
  );
}
