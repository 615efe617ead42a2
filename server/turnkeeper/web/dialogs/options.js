/**
 * A room's options, when it is opened and afterwards.
 *
 * @import { Args } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, checkbox, filledIn, labelled, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forPeople, titled } from "../ui/words.js";
import { openCommand } from "./command.js";

const SWITCHES = {
  real_dice: "Players may roll real dice",
  threat_check_per_failure: "A threat check for each failed travel role",
};

/** @param {Args} options @param {Record<string, string>} [switches] */
export function optionFields(options, switches = SWITCHES) {
  const seconds = { name: "prompt_seconds", type: "number", min: 0, max: 86_400, step: "any", placeholder: "No limit" };
  return [
    labelled("Seconds to answer a prompt", h("input", { ...seconds, initial: options.prompt_seconds || "" })),
    Object.entries(switches).map(([name, label]) => checkbox(label, { name, initial: Boolean(options[name]) })),
  ];
}

/** @param {HTMLFormElement} form @param {Record<string, string>} [switches] */
export function readOptions(form, switches = SWITCHES) {
  const typed = filledIn(form);
  const ticked = Object.keys(switches).map((name) => [name, name in typed]);
  return { prompt_seconds: Number(typed.prompt_seconds), ...Object.fromEntries(ticked) };
}

/** Every option of this room that is on or off, in the server's words where the app has none. @param {Table} table */
function switchesOf(table) {
  const { properties = {} } = table.kindsOf(table.argumentsOf("set_options").options)[0];
  const described = Object.entries(properties)
    .filter(([name]) => typeof Reflect.get(table.room.options, name) === "boolean")
    .map(([name, schema]) => [
      name,
      forPeople(table.kindsOf(schema)[0].description ?? titled(name)).replace(/\.$/, ""),
    ]);
  return { ...Object.fromEntries(described), ...SWITCHES };
}

/** @param {Table} table */
export function openOptions(table) {
  const switches = switchesOf(table);
  const { name, options } = table.room;
  const save = (/** @type {HTMLFormElement} */ form) =>
    table.send("set_options", { name: filledIn(form).name, options: readOptions(form, switches) });
  openDialog(
    "Room options",
    (close) =>
      h(
        "form.stack",
        { onsubmit: (form) => save(form).then(close) },
        labelled("Room name", h("input", { name: "name", required: true, maxlength: 80, initial: name })),
        optionFields({ ...options }, switches),
        h(
          ".heading",
          submit("Save"),
          button("Delete the room…", () => openCommand(table, "delete_room"), { class: "quiet" }),
        ),
      ),
    "small",
  );
}
