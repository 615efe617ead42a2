/**
 * The GM's page of encounter tables.
 *
 * @import { EncounterTable } from "../../client/exploring.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import { openEncounterTable } from "../../dialogs/encounter-table.js";
import { button, QUIET, SMALL } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** @param {Table} table @param {EncounterTable} each */
function encounterTable(table, each) {
  const { id, name, roll, rows } = each;
  const { crawl } = table.view;
  const current = crawl ?? table.overland;
  return h(
    "li",
    { key: id, "aria-label": name },
    h(".who", h("strong", name), h("span.note", roll), current?.table === id && h("span.badge", "In use")),
    h(
      ".row",
      button("Roll on it", () => table.send("start_meeting", { table: id }), {
        class: "small",
        allowed: table.may("start_meeting"),
      }),
      current &&
        current.table !== id &&
        button("Use here", () => table.send(crawl ? "edit_crawl" : "edit_journey", { table: id }), QUIET),
      button("Edit", () => openEncounterTable(table, each), QUIET),
    ),
    h(
      "p.note",
      rows
        .map(({ low, high, count = "1", name }) => `${low === high ? low : `${low}–${high}`}: ${count} ${name}`)
        .join(" · "),
    ),
  );
}

/** @param {Table} table */
export function encountersPage(table) {
  const tables = table.all("encounter_table");
  const meet = () =>
    openCommand(table, "start_meeting", {
      title: "The party meets…",
      given: {},
      only: ["bestiary", "surprised", "distance", "creatures"],
      verb: "They meet",
    });
  return [
    h(
      ".row",
      button("Meet something…", meet, SMALL),
      button("+ Encounter table", () => openEncounterTable(table), SMALL),
    ),
    !tables.length && h("p.note", "When something wanders by, the table in use says what it is."),
    h(
      "ul.features",
      tables.map((each) => encounterTable(table, each)),
    ),
  ];
}
