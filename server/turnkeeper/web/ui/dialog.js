/**
 * Modal dialogs. Only a person's own action opens one, so none ever takes the focus unasked.
 *
 * @import { Child } from "./dom.js"
 */

import { iconButton } from "./controls.js";
import { h, mount } from "./dom.js";

/** What someone with a dialog open must not miss, since the page behind it is out of sight and hearing. */
export const behindDialogs = { notice: "" };

/** @param {string} title @param {(close: () => void) => Child} view Drawn again on every update. @param {string} [size] */
export function openDialog(title, view, size = "") {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const close = () => dialog.close();
  dialog.className = size;
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  mount(dialog, () => [
    h(".dialog-head", h("h2", title), iconButton("close", "Close", close)),
    h("p.dialog-notice", { role: "status" }, behindDialogs.notice),
    h(".dialog-body", view(close)),
  ]);
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
