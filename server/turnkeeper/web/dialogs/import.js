/**
 * Imports a file, or cells pasted from a spreadsheet, into the bestiary or the party.
 *
 * @import { Table } from "../state/table.js"
 * @typedef {{format: string, creatures: number, attacks: number, powers: number, kept_as_text: number, notes: string[], ids?: string[]}} Report
 */

import { Refused } from "../client/connection.js";
import { labelled, segments, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { bytesOf, filePicker, Progress } from "../ui/files.js";
import { counted } from "../ui/words.js";

const FORMATS = "Monsters from 5e-database, Open5e or Improved Initiative, or a roster as CSV or TSV.";
const PLACES = {
  bestiary: "They wait in the bestiary, where only you can find them.",
  party: "They appear in the room now, on the party’s side unless a Side column gives another.",
};

/** Gives a dropped file to the dialog that was opened last, and says whether that is still open. @type {(file: File) => boolean} */
let handOver = () => false;

/** @param {Report} report */
function reportView(report) {
  const where = report.ids ? "the room" : "the bestiary";
  return h(
    ".report",
    h("strong", `Imported ${counted(report.creatures, "creature")} from ${report.format} into ${where}.`),
    h(
      "ul",
      h("li", `To roll: ${counted(report.attacks, "attack")} and ${counted(report.powers, "power")}.`),
      h("li", `Kept as text on the sheets: ${counted(report.kept_as_text, "entry", "entries")}.`),
      report.notes.map((note) => h("li", note)),
    ),
  );
}

/** @param {Table} table @param {{dropped?: File, afterwards?: () => unknown}} [given] */
export function openImport(table, { dropped, afterwards } = {}) {
  if (dropped && handOver(dropped)) return;
  const progress = new Progress();
  /** @type {File | undefined} */
  let file;
  let cells = "";
  /** @type {keyof typeof PLACES | undefined} */
  let chosenPlace;
  /** @type {Report | undefined} */
  let report;
  /** @type {HTMLElement | undefined} */
  let form;

  const isRoster = () => (file ? /\.[ct]sv$/i.test(file.name) : /^\s*[^\s[{]/.test(cells));
  const place = () => chosenPlace ?? (isRoster() || report?.ids ? "party" : "bestiary");

  /** @param {File | undefined} picked @param {string} [typed] */
  function choose(picked, typed = "") {
    [file, cells, report] = [picked, typed, undefined];
  }

  async function send() {
    if (!file && !cells.trim()) throw new Refused("bad_request", "Choose a file, or paste some cells.");
    const bytes = await bytesOf(file ?? new Blob([cells]));
    const answer = table.line.upload("import_creatures", bytes, { into: place() });
    const result = await progress.sending(answer, () => table.line, bytes.length);
    choose(undefined);
    report = result;
    await afterwards?.();
  }

  choose(dropped);
  handOver = (next) => {
    choose(next);
    return Boolean(form?.isConnected);
  };
  openDialog("Import creatures", () =>
    h(
      "form.stack",
      { onsubmit: send, drawn: (element) => (form = element) },
      h("div", { role: "status" }, report ? reportView(report) : h("p.note", FORMATS)),
      filePicker("File of creatures", file, choose),
      labelled(
        "Or paste cells",
        h("textarea.cells", {
          rows: 4,
          wrap: "off",
          spellcheck: "false",
          placeholder: "Name, HP, AC, DEX\nBrom, 31, 18, 8",
          value: cells,
          oninput: (field) => choose(undefined, field.value),
        }),
        "With the row that names the columns.",
      ),
      h(
        ".field",
        segments(
          "Import into",
          [
            ["bestiary", "Into the bestiary"],
            ["party", "Into the party"],
          ],
          place(),
          (value) => (chosenPlace = value),
        ),
        h("small", PLACES[place()]),
      ),
      h(".row", submit("Import")),
      progress.view(),
    ),
  );
}
