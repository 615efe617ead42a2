/**
 * A form for any command, made from its schema, and the list that leads to all of them.
 *
 * @import { Args } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { button, filledIn, labelled, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forPeople, titled } from "../ui/words.js";
import { record } from "./fields.js";
import { openHouseRules } from "./house-rules.js";
import { openImport } from "./import.js";
import { openPeople } from "./people.js";

/** Commands that a form alone cannot serve: they need a file, or their answer is a link to hand over. @type {Record<string, (table: Table) => void>} */
const ELSEWHERE = { import_creatures: openImport, set_house_rules: openHouseRules, new_link: openPeople };

/** @param {string} text */
function readFaces(text = "") {
  const faces = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (!faces.every(Number.isInteger)) throw new Refused("bad_dice", "Give the faces as whole numbers, such as 15 4.");
  return faces;
}

/** The arguments that the screen already implies. @param {Table} table @param {string} command */
function implied(table, command) {
  const { actor } = table.book.commands[command];
  const id = table.subject?.id;
  const ticked = [...table.ticked].filter((each) => table.creature(each));
  const args = table.argumentsOf(command);
  /** @type {Args} */
  const given = "targets" in args && ticked.length ? { targets: ticked } : {};
  if (actor && id && actor in args) given[actor] ??= table.schemaOf(command, actor).type === "array" ? [id] : id;
  return given;
}

/**
 * @param {Table} table @param {string} command
 * @param {object} [options]
 * @param {Args} [options.given] Filled in at the start, and sent even if it has no field.
 * @param {Args} [options.current] Filled in too, but sent only if changed, so that it undoes nobody else's edit.
 * @param {string[]} [options.only] The fields to show.
 * @param {string[]} [options.first] The fields to show before the fold.
 * @param {string} [options.title]
 * @param {string} [options.verb] What its button says.
 */
export function openCommand(
  table,
  command,
  { given = implied(table, command), current, only, first, title, verb } = {},
) {
  const { schema, summary } = table.book.commands[command];
  const moment = table.moment(command);
  const properties = Object.fromEntries(
    Object.entries(table.argumentsOf(command)).filter(
      ([name]) => !(name in moment) && (table.gm || name !== "outcome"),
    ),
  );
  const fields = record(
    table,
    { ...table.resolve(schema), properties },
    { initial: { ...current, ...given }, only, first },
  );
  const untouched = current ? fields.read() : {};
  const takesFaces = "advantage" in properties && (table.gm || Boolean(table.room.options.real_dice));

  /** @param {HTMLFormElement} form */
  function send(form) {
    const changed = Object.entries(fields.read()).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(untouched[name]),
    );
    const fixed = only || current ? given : {};
    return table.send(
      command,
      { ...moment, ...fixed, ...Object.fromEntries(changed) },
      readFaces(filledIn(form).faces),
    );
  }

  openDialog(title ?? titled(command), (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => send(form).then(close) },
      !only && h("p.note", forPeople(summary)),
      h(
        ".fields",
        fields.view(),
        takesFaces &&
          labelled("Real dice", h("input", { name: "faces", placeholder: "15 4" }), "The faces, in the order rolled."),
      ),
      h(".row", submit(verb ?? (only ? "Save" : titled(command)))),
    ),
  );
}

/** @param {Table} table */
export function openCommands(table) {
  let search = "";
  const found = () => {
    const wanted = search.trim().toLowerCase();
    const named = (/** @type {string} */ name) => Number(titled(name).toLowerCase().includes(wanted));
    return Object.entries(table.book.commands)
      .filter(
        ([name, { gm_only, summary }]) =>
          (table.gm || !gm_only) && (named(name) || summary.toLowerCase().includes(wanted)),
      )
      .sort(([a], [b]) => named(b) - named(a) || Number(table.may(b)) - Number(table.may(a)) || a.localeCompare(b));
  };
  openDialog(
    "All commands",
    (close) => {
      const open = (/** @type {string} */ name) => {
        close();
        if (name in ELSEWHERE) ELSEWHERE[name](table);
        else openCommand(table, name);
      };
      return [
        h(
          "form",
          { onsubmit: () => found().length > 0 && open(found()[0][0]) },
          h("input", {
            type: "search",
            autofocus: true,
            placeholder: "Search",
            "aria-label": "Search the commands",
            oninput: (field) => (search = field.value),
          }),
        ),
        h(
          ".listing",
          found().map(([name, { summary }]) =>
            button(
              [
                h("strong", titled(name), !table.may(name) && h("span.badge", "not now")),
                " ",
                h("small", forPeople(summary)),
              ],
              () => open(name),
              { key: name, class: "quiet" },
            ),
          ),
        ),
      ];
    },
    "tall",
  );
}
