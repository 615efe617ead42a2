/**
 * Saves the whole room, or a game session's journal.
 *
 * @import { Table } from "../state/table.js"
 */

import { button, labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Progress, saveFile } from "../ui/files.js";

const MAX_SESSIONS_LISTED = 500;

/** @param {Table} table */
export function openExport(table) {
  const progress = new Progress();
  const latest = () => table.view.session?.number ?? 1;
  let session = latest();
  let saved = "";

  async function saveRoom() {
    progress.show("Exporting…");
    try {
      const first = await table.line.query("export");
      const parts = [first];
      for (let part = first; part.next; parts.push(part)) {
        part = await table.line.query("export", { part: part.next });
        progress.show("Exporting…", 1 - part.left / first.left);
      }
      saved = first.name ?? "room.turnkeeper";
      const pieces = parts.map(({ data }) => Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)));
      saveFile(saved, pieces, "application/octet-stream");
    } finally {
      progress.show("");
    }
  }

  /** @param {"gm" | "table"} audience */
  async function saveJournal(audience) {
    const { name, markdown } = await table.line.query("journal", { session, audience });
    saveFile((saved = name), [markdown], "text/markdown");
  }

  const sessions = () => Array.from({ length: Math.min(latest(), MAX_SESSIONS_LISTED) }, (_, back) => latest() - back);

  openDialog("Export", () =>
    h(
      ".stack",
      h(
        "section.stack",
        h("h3", "The whole room"),
        h(
          "p.note",
          "One file with everything, even a fight under way. Restore it from the front page of any Turnkeeper. " +
            "It holds your secrets, so keep it from the players. Their whispers to each other are left out.",
        ),
        h(".row", button("Export the room", saveRoom, { class: "primary" })),
        progress.view(),
      ),
      h(
        "section.stack",
        h("h3", "A journal"),
        h("p.note", "One game session to read, as Markdown. The players’ version has only what the whole table saw."),
        latest() > 1 &&
          labelled(
            "Session",
            select(
              sessions().map((number) => [String(number), `Session ${number}`]),
              { value: session, onchange: (field) => (session = Number(field.value)) },
            ),
          ),
        h(
          ".row",
          button("Players’ journal", () => saveJournal("table")),
          button("GM’s journal", () => saveJournal("gm")),
        ),
      ),
      h("p.note", { role: "status" }, saved && `Saved as ${saved}.`),
    ),
  );
}
