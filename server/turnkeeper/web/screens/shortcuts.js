/** A control with `aria-keyshortcuts` is pressed, or focused if it takes text, by that key. */

import { recall, remember } from "../state/storage.js";
import { checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { finishDrawing, h } from "../ui/dom.js";

const TAKES_TEXT = "textarea, select, input:not([type=checkbox])";

const HELP = [
  ["N", "Next turn"],
  ["A", "Attack the chosen target with the first attack"],
  ["M", "Move"],
  ["X", "The action menu"],
  ["G", "Go to the map"],
  ["Arrows", "On the map, move the cursor; with Shift, by five"],
  ["Enter", "On the map, tap the square; twice to move there"],
  ["+ − 0", "On the map, zoom, or show it all"],
  ["1–9", "Tick a creature as a target"],
  ["D", "Damage the ticked: type the amount, then Enter"],
  ["H", "Heal them: D, the amount, then H"],
  ["V", "Advantage on the next roll"],
  ["Shift+V", "Disadvantage on the next roll"],
  ["U", "Undo"],
  ["Shift+U", "Redo"],
  ["B", "Add a creature"],
  ["C", "Ask for a check"],
  ["L", "Travel the next leg"],
  ["R", "Roll dice"],
  ["T", "Talk"],
  ["K", "All commands"],
  ["Esc", "Leave a field, stop aiming, or close a dialog"],
  ["?", "This list"],
];

export function showShortcuts() {
  openDialog("Keyboard shortcuts", () => [
    h(
      "dl.shortcuts",
      HELP.map(([key, what]) => [h("dt", h("kbd", key)), h("dd", what)]),
    ),
    checkbox("Use single-key shortcuts", {
      checked: recall("shortcuts", true),
      onchange: (box) => remember("shortcuts", box.checked),
    }),
  ]);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog")) return;
  if (event.key === "Escape") from.blur();
  // A letter means nothing to a number field, so it can finish what the number began.
  const letterAfterNumber = from.matches("[type=number]") && /^[a-z]$/i.test(event.key);
  if ((from.matches(TAKES_TEXT) && !letterAfterNumber) || !recall("shortcuts", true)) return;
  if (!document.querySelector(".table")) return;
  if (event.key === "?") return showShortcuts();
  finishDrawing();
  const letter = /^[a-z]$/i.test(event.key);
  const key = letter ? (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase() : event.key;
  const control = (letterAfterNumber ? from.closest("form") : document)?.querySelector(
    `[aria-keyshortcuts="${CSS.escape(key)}"]`,
  );
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control.matches(`${TAKES_TEXT}, [role=application]`)) control.focus();
  else control.click();
}

export function listenForShortcuts() {
  addEventListener("keydown", press);
}
