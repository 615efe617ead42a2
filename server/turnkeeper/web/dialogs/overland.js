/**
 * Setting out on a journey that counts miles.
 *
 * @import { Table } from "../state/table.js"
 */

import { button, filledIn, labelled, oneOf, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { openCommand } from "./command.js";

/** @param {Table} table @returns {[string, string][]} */
export function terrains(table) {
  return Object.keys(table.book.tables.terrain ?? {}).map((name) => [name, titled(name)]);
}

/** @param {Table} table */
export function openOverlandSetup(table) {
  /** @param {HTMLFormElement} form */
  function setOut(form) {
    const { destination, miles, by, terrain, wanderers } = filledIn(form);
    return table.send("start_journey", {
      destination: destination || undefined,
      miles: Number(miles),
      by: by === "watch" ? "watch" : "day",
      terrain,
      table: wanderers || undefined,
    });
  }
  /** @type {[string, string][]} */
  const stretches = [
    ["day", "A day at a time"],
    ["watch", "A watch at a time"],
  ];
  const withMounts = () =>
    openCommand(table, "start_journey", { first: ["destination", "miles", "mounts", "creatures"] });
  openDialog("Plan a journey", (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => setOut(form).then(close) },
      labelled("Destination", h("input", { name: "destination", maxlength: 80, autocomplete: "off", autofocus: true })),
      h(
        ".fields",
        labelled("Miles", h("input", { name: "miles", type: "number", min: 1, required: true })),
        labelled("Travel", select(stretches, { name: "by" })),
        labelled("Terrain", select(terrains(table), { name: "terrain" })),
        labelled("Encounter table", select(oneOf("None", table.all("encounter_table")), { name: "wanderers" })),
      ),
      h(
        ".row",
        submit("Set out"),
        button("With mounts…", () => [close(), withMounts()], { class: "quiet" }),
      ),
    ),
  );
}
