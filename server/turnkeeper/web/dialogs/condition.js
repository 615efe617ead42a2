/**
 * Puts a condition on some creatures: one of the rulebook's, or any words, with a duration and what it does to rolls.
 *
 * @import { Args } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, filledIn, labelled, numberOrNothing, oneOf, optionsFor, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { titled, withTitles } from "../ui/words.js";
import { openCommand } from "./command.js";

const BOOSTED = optionsFor(withTitles(["attack", "damage", "ac", "check", "save"]));
const EDGES = oneOf("—", withTitles(["advantage", "disadvantage"]));

/** Each duration's words, and its arguments. @param {Table} table @returns {[string, Args][]} */
function durations({ encounter, acting: [actor] }) {
  /** @type {[string, Args][]} */
  const inAFight = [
    ["Until its next turn starts", { until: "start_of_turn" }],
    ["Until its next turn ends", { until: "end_of_turn" }],
  ];
  if (actor) {
    inAFight.push(
      [`Until ${actor.name}’s next turn starts`, { until: "start_of_turn", of: actor.id }],
      [`Until ${actor.name}’s next turn ends`, { until: "end_of_turn", of: actor.id }],
    );
  }
  return [
    ["Until it is removed", {}],
    ...(encounter ? inAFight : []),
    ["1 minute", { minutes: 1 }],
    ["10 minutes", { minutes: 10 }],
    ["1 hour", { minutes: 60 }],
    ["Until a long rest", { until: "long_rest" }],
  ];
}

/** @param {Table} table @param {string[]} targets */
export function openCondition(table, targets) {
  const { conditions = {} } = table.book.tables;
  const lasting = durations(table);
  let name = "";

  /** @param {HTMLFormElement} form */
  function add(form) {
    const { lasts, to, edge, bonus } = filledIn(form);
    const boost = { to, value: numberOrNothing(bonus), ...(edge && { [edge]: true }) };
    const boosts = edge || bonus ? [boost] : [];
    return table.send("add_condition", { targets, name: name.trim(), ...lasting[Number(lasts)][1], boosts });
  }

  openDialog(`A condition for ${table.namesOf(targets)}`, (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => add(form).then(close) },
      h(
        ".conditions",
        { role: "group", "aria-label": "The rulebook’s conditions" },
        Object.keys(conditions)
          .sort()
          .map((each) => button(titled(each), () => (name = each), { class: "small", "aria-pressed": each === name })),
      ),
      labelled(
        "Condition",
        h("input", {
          value: name,
          required: true,
          maxlength: 80,
          autocomplete: "off",
          placeholder: "Or any words, such as “blessed”",
          oninput: (field) => (name = field.value),
        }),
        Object.hasOwn(conditions, name) && conditions[name],
      ),
      labelled(
        "Lasts",
        select(
          lasting.map(([words], index) => [String(index), words]),
          { name: "lasts" },
        ),
      ),
      h(
        "details",
        h("summary", "Advantage or a bonus while it lasts"),
        h(
          ".thirds",
          labelled("To", select(BOOSTED, { name: "to" })),
          labelled("Rolled with", select(EDGES, { name: "edge" })),
          labelled("Bonus", h("input", { name: "bonus", type: "number" })),
        ),
      ),
      h(
        ".row",
        submit("Add the condition"),
        button("More…", () => [close(), openCommand(table, "add_condition", { given: { targets, name } })], {
          class: "quiet",
        }),
      ),
    ),
  );
}
