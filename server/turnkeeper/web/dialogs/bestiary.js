/**
 * The room's bestiary, to browse and to import into. A player finds only ready characters in it.
 *
 * @import { BestiaryPage, Listing } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { openImport } from "./import.js";

/** @param {Table} table */
export function openBestiary(table) {
  let text = "";
  let hidden = false;
  let news = "";
  /** @type {BestiaryPage | undefined} */
  let found;

  /** @param {string} typed */
  async function search(typed) {
    text = typed;
    const answer = await table.line.query("bestiary", { text, limit: 60 });
    if (typed === text) found = answer;
  }

  /** @param {Listing} entry @param {() => void} close */
  async function add({ id, name }, close) {
    const count = table.gm ? (found?.count ?? 1) : 1;
    await table.send("add_creature", { bestiary: id, count, hidden, join: table.gm && Boolean(table.encounter) });
    news = `Added ${count} × ${name}.`;
    if (!table.gm) close();
  }

  search("").then(redraw, (error) => (news = error.message));
  openDialog(
    table.gm ? "Bestiary" : "Ready-made characters",
    (close) => [
      table.gm && [
        h(
          ".row.tight.place",
          h("input", {
            type: "search",
            autofocus: true,
            maxlength: 100,
            placeholder: "Search, or “3 wolves”",
            "aria-label": "Search the bestiary",
            oninput: (field) => search(field.value),
          }),
          checkbox("Hidden", { checked: hidden, onchange: (box) => (hidden = box.checked) }),
        ),
        h(
          ".row",
          button([icon("upload"), "Import creatures"], () => openImport(table, { afterwards: () => search(text) })),
        ),
      ],
      h("p.note", { role: "status" }, news || (found && `${counted(found.total, "creature")}. Press one to add it.`)),
      h(
        ".listing.columns.place",
        found?.entries.map((entry) =>
          button(
            [
              h("strong", entry.name),
              " ",
              h("small", [entry.summary, `${entry.hp} HP`, `AC ${entry.ac}`].filter(Boolean).join(" · ")),
            ],
            () => add(entry, close),
            { key: entry.id, class: "quiet" },
          ),
        ),
      ),
    ],
    "tall",
  );
}
