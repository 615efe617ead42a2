/**
 * Changing any table or number of the room's rulebook, by hand or with a TOML file.
 *
 * @import { Tables } from "../state/house-rules.js"
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { changes, rewritten } from "../state/house-rules.js";
import { button, labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { bytesOf, saveFile, takeFile } from "../ui/files.js";
import { counted, titled } from "../ui/words.js";
import { editor, isPlain, namedFields } from "./table-editor.js";

/** @param {File} file */
async function textOf(file) {
  const bytes = await bytesOf(file);
  // Notepad's "Unicode" is UTF-16, which begins with one of these.
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refused("bad_request", `${file.name} is not UTF-8 text. Save it as UTF-8, and choose it again.`);
  }
}

/** Each file's plain values make one page, and each of its tables another. @param {Tables} book */
function pagesOf(book) {
  return Object.entries(book).flatMap(([file, data]) => {
    const [plain, tables] = [true, false].map((wanted) =>
      Object.keys(data).filter((name) => isPlain(data[name]) === wanted),
    );
    return [
      ...(plain.length ? [{ file, title: "Numbers", names: plain, single: false }] : []),
      ...tables.map((name) => ({ file, title: titled(name), names: [name], single: true })),
    ];
  });
}

/** The room's rules as they stand, with a copy for the editor to change. @param {Table} table */
async function draftOf(table) {
  /** @type {{written: Tables, in_force: Tables}} */
  const { written: book, in_force: inForce } = await table.line.query("book_tables");
  const [source, ours] = [table.view.house_rules?.text ?? "", structuredClone(inForce)];
  const text = () => rewritten(source, book, inForce, ours);
  return { book, ours, text, saved: text() };
}

/** @param {Table} table */
export async function openHouseRules(table) {
  let { book, ours, text, saved } = await draftOf(table);
  const pages = pagesOf(book);
  let page = pages[0];

  /** @param {string} rules */
  async function put(rules) {
    await table.send("set_house_rules", { text: rules });
    ({ book, ours, text, saved } = await draftOf(table));
  }

  const load = takeFile(async (file) => put(await textOf(file)));
  const download = () => saveFile("house-rules.toml", [text()], "application/toml");
  const changed = (/** @type {typeof page} */ { file, names }) =>
    names.some((name) => changes(book[file][name], ours[file][name]).length);
  const restore = () => page.names.forEach((name) => (ours[page.file][name] = structuredClone(book[page.file][name])));
  const chooser = () =>
    h(
      "select",
      { value: pages.indexOf(page), onchange: ({ value }) => (page = pages[Number(value)]) },
      Object.keys(book).map((file) =>
        h(
          "optgroup",
          { label: titled(file) },
          pages.map(
            (each, index) =>
              each.file === file && h("option", { initial: index }, each.title, changed(each) && " (changed)"),
          ),
        ),
      ),
    );

  openDialog(
    "House rules",
    () => {
      if (!page) return h("p.empty", "This rulebook has no tables to change.");
      const { file, title, names, single } = page;
      const count = changes(book, ours).length;
      const unsaved = text() !== saved;
      const state = count ? `${counted(count, "house rule")} in force.` : "The room plays by the book.";
      return [
        h(
          ".row.place.house-top",
          labelled("Table", chooser()),
          changed(page) && button("As in the book", restore),
          h("label.button", "Load a file", h("input.unseen", { type: "file", accept: ".toml,.txt", onchange: load })),
          button("Save as a file", download, { disabled: !count }),
        ),
        h(
          ".house-page",
          { key: pages.indexOf(page) },
          single
            ? editor(ours[file], names[0], title, book[file][names[0]])
            : namedFields(ours[file], names, "", book[file]),
        ),
        h(
          ".row.place.house-foot",
          button("Put in force", () => put(text()), { class: "primary" }),
          h("p.note.grow", { role: "status" }, unsaved ? "These changes are not in force yet." : state),
        ),
      ];
    },
    "broad tall",
  );
}
