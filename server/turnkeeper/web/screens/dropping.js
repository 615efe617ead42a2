/** A file can be dropped anywhere: on the front page to restore a room, and on a GM's screen to import creatures. */

import { openImport } from "../dialogs/import.js";
import { openRestore } from "../dialogs/restore.js";
import { route } from "../state/route.js";
import { redraw } from "../ui/dom.js";

/** @param {DragEvent} event */
function bringsAFile(event) {
  return event.dataTransfer?.types.includes("Files");
}

export function listenForFiles() {
  // Left to itself, the browser would leave the table to show the file.
  addEventListener("dragover", (event) => bringsAFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!bringsAFile(event)) return;
    event.preventDefault();
    const dropped = event.dataTransfer?.files[0];
    const table = route.visit?.table;
    if (table?.gm) openImport(table, { dropped });
    else if (!route.room) openRestore(dropped);
    redraw();
  });
}
