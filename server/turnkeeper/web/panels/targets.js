/**
 * Damage and healing in two steps: tick the targets, then give the amount.
 *
 * @import { Table } from "../state/table.js"
 */

import { openCheck } from "../dialogs/check.js";
import { openCondition } from "../dialogs/condition.js";
import { button, filledIn, iconButton, oneOf, select, SMALL, submit, TINY } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { withTitles } from "../ui/words.js";
import { declaring } from "./sides.js";

/** @param {Table} table */
export function targetsBar(table) {
  const creatures = table.creaturesWith(table.ticked);
  if (!creatures.length) return null;
  const targets = creatures.map(({ id }) => id);

  /** @param {HTMLFormElement} form @param {SubmitEvent} event */
  async function apply(form, event) {
    const { amount, type } = filledIn(form);
    const command = event.submitter?.getAttribute("name") ?? "damage";
    const damageType = command === "damage" && type ? { damage_type: type } : {};
    await table.send(command, { targets, amount: Number(amount), ...damageType });
    table.ticked.clear();
  }

  const types = table.book.tables.damage_types ?? [];
  return h(
    "form.targets",
    { "aria-label": "Damage or heal", onsubmit: apply },
    h(
      ".heading",
      h("strong", table.namesOf(targets)),
      iconButton("close", "Untick all", () => table.ticked.clear(), TINY),
    ),
    h(
      ".row.tight",
      h("input", {
        name: "amount",
        type: "number",
        min: 0,
        required: true,
        placeholder: "Amount",
        "aria-label": "Amount",
        "aria-keyshortcuts": "D",
      }),
      types.length > 0 && select(oneOf("No type", withTitles(types)), { name: "type", "aria-label": "Damage type" }),
      submit("Damage", { name: "damage", class: "harm" }),
      submit("Heal", { name: "heal", "aria-keyshortcuts": "H" }),
    ),
    h(
      ".row",
      h("button.small", { type: "submit", name: "grant_temp_hp" }, "Temporary HP"),
      button("Condition", () => openCondition(table, targets), SMALL),
      button("Check or save", () => openCheck(table), SMALL),
      declaring(table, creatures),
    ),
  );
}
