/**
 * A room's options, when it is opened and afterwards.
 *
 * @import { Args } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, checkbox, filledIn, labelled, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { openCommand } from "./command.js";

const SWITCHES = {
  real_dice: "Players may roll real dice",
  threat_check_per_failure: "A threat check for each failed travel role",
};

/** @param {Args} options */
export function optionFields(options) {
  const seconds = { name: "prompt_seconds", type: "number", min: 0, max: 86_400, step: "any", placeholder: "No limit" };
  return [
    labelled("Seconds to answer a prompt", h("input", { ...seconds, initial: options.prompt_seconds || "" })),
    Object.entries(SWITCHES).map(([name, label]) => checkbox(label, { name, initial: Boolean(options[name]) })),
  ];
}

/** @param {HTMLFormElement} form */
export function readOptions(form) {
  const typed = filledIn(form);
  const switches = Object.keys(SWITCHES).map((name) => [name, name in typed]);
  return { prompt_seconds: Number(typed.prompt_seconds), ...Object.fromEntries(switches) };
}

/** @param {Table} table */
export function openOptions(table) {
  const { name, options } = table.room;
  const save = (/** @type {HTMLFormElement} */ form) =>
    table.send("set_options", { name: filledIn(form).name, options: readOptions(form) });
  openDialog(
    "Room options",
    (close) =>
      h(
        "form.stack",
        { onsubmit: (form) => save(form).then(close) },
        labelled("Room name", h("input", { name: "name", required: true, maxlength: 80, initial: name })),
        optionFields(options),
        h(
          ".heading",
          submit("Save"),
          button("Delete the room…", () => openCommand(table, "delete_room"), { class: "quiet" }),
        ),
      ),
    "small",
  );
}
