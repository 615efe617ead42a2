/**
 * Rulings: advantage, a bonus or the GM's outcome for the next roll, and the rules that the GM has set aside.
 *
 * @import { Table } from "../state/table.js"
 */

import { button, iconButton, select, TINY } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Table} table */
export function rulingBar(table) {
  const { advantage = false, disadvantage = false, bonus, outcome = "" } = table.ruling;
  const set = (/** @type {Table["ruling"]} */ change) => (table.ruling = { ...table.ruling, ...change });
  return h(
    ".ruling",
    { role: "group", "aria-label": "Your next roll", class: Object.values(table.ruling).some(Boolean) && "set" },
    h("span.eyebrow", "Your next roll"),
    h(
      ".segments",
      button("Advantage", () => set({ advantage: !advantage }), {
        "aria-pressed": advantage,
        "aria-keyshortcuts": "V",
      }),
      button("Disadvantage", () => set({ disadvantage: !disadvantage }), {
        "aria-pressed": disadvantage,
        "aria-keyshortcuts": "Shift+V",
      }),
    ),
    h("input", {
      type: "number",
      value: bonus ?? "",
      placeholder: "Bonus",
      "aria-label": "Bonus",
      oninput: (field) => set({ bonus: field.value ? Math.trunc(field.valueAsNumber) : undefined }),
    }),
    table.gm &&
      select(
        [
          ["", "Dice decide"],
          ["success", "Succeeds"],
          ["failure", "Fails"],
          ["critical", "Critical hit"],
        ],
        {
          value: outcome,
          "aria-label": "Outcome",
          onchange: (field) => set({ outcome: field.value }),
        },
      ),
  );
}

/** The rules that a player would have been refused for, and that the GM's last command went past. @param {Table} table */
export function setAsideNote(table) {
  return (
    table.setAside.length > 0 &&
    h(
      ".set-aside",
      { role: "status" },
      h("p.grow", h("strong", "Done, on your word. "), table.setAside.join(" ")),
      iconButton("close", "Dismiss", () => (table.setAside = []), TINY),
    )
  );
}
