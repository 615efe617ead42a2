/**
 * Makes a room of an export.
 *
 * @import { Connection } from "../client/connection.js"
 */

import { Refused } from "../client/connection.js";
import { enter } from "../state/route.js";
import { filledIn, submit } from "../ui/controls.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { bytesOf, filePicker, Progress } from "../ui/files.js";
import { hostKeyField, keepHostKey } from "./host-key.js";

/** @param {File} [file] */
export function openRestore(file) {
  const progress = new Progress();

  /** @param {HTMLFormElement} form */
  async function restore(form) {
    if (!file) throw new Refused("bad_request", "Choose a file.");
    const { host_key } = filledIn(form);
    const bytes = await bytesOf(file);
    /** @type {Connection | undefined} */
    let line;
    const opening = { type: /** @type {const} */ ("restore"), upload: "room", size: bytes.length, host_key };
    const seated = enter(opening, bytes, (connection) => (line = connection));
    await progress.sending(seated, () => line, bytes.length);
    keepHostKey(host_key);
  }

  closeDialogs();
  openDialog("Restore a room", () =>
    h(
      "form.stack",
      { onsubmit: restore },
      h("p.note", "You become its GM. The players keep their seats, and the room its code if that is free here."),
      filePicker("Exported room", file, (picked) => (file = picked)),
      hostKeyField(),
      h(".row", submit("Restore")),
      progress.view(),
    ),
  );
}
