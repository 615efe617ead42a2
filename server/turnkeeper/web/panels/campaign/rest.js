/**
 * Provisions and hit dice, starting a rest, and who is doing what in the one that is under way.
 *
 * @import { Creature } from "../../client/protocol.js"
 * @import { Table } from "../../state/table.js"
 */

import { button, card, checkbox, figure, filledIn, labelled, select, SMALL, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { titled } from "../../ui/words.js";
import { figures, party, span, upkeep } from "./party.js";

/** @param {Table} table @param {Creature} creature */
function condition(table, creature) {
  const sheet = table.sheet(creature);
  if (!sheet) return null;
  const dice = Math.max(sheet.level, 1);
  const left = Math.max(dice - (upkeep(table, creature).hit_dice_spent ?? 0), 0);
  const tired = creature.exhaustion ? `, exhaustion ${creature.exhaustion}` : "";
  return h(
    "span.note",
    `${creature.hp}/${creature.max_hp} HP, ${left} of ${dice} hit dice (d${sheet.hit_die})${tired}`,
  );
}

/** @param {Table} table */
function provisions(table) {
  const held = table.view.campaign?.provisions ?? null;
  const { ration } = figures(table).rests;
  const set = (/** @type {number} */ number) => table.send("edit_campaign", { provisions: Math.max(number, 0) });
  if (held === null) {
    const begin = () => set(ration * party(table).length);
    return h(
      ".row.place",
      h("span.note.grow", "Provisions are not counted, so every rest is fed."),
      table.gm && button("Count provisions", begin, SMALL),
    );
  }
  return h(
    ".row.place",
    h(
      "span.grow",
      "Provisions ",
      figure("Provisions", held, table.gm && ((number, signed) => set(signed ? held + number : number))),
    ),
    table.gm && [
      button("Add a ration", () => set(held + ration), SMALL),
      button("Stop counting", () => table.send("edit_campaign", { count_provisions: false }), SMALL),
    ],
  );
}

/** @param {Table} table */
function startForm(table) {
  const { rests } = figures(table);
  const camps = Object.entries(rests.camps).sort(([, a], [, b]) => Number(b === rests.dc) - Number(a === rests.dc));

  /** @param {HTMLFormElement} form @param {SubmitEvent} event */
  function begin(form, { submitter }) {
    const { camp, hold } = filledIn(form);
    const kind = submitter?.dataset.kind === "short" ? "short" : "long";
    return table.roll("rest", { kind, dc: rests.camps[camp], hold: Boolean(hold) });
  }

  /** @param {"short" | "long"} kind */
  const start = (kind) =>
    submit(
      [`${titled(kind)} rest`, " ", h("small", `${span(rests[kind].minutes)}, ${rests[kind].provisions} a head`)],
      {
        "data-kind": kind,
      },
    );
  return h(
    "form.stack",
    { onsubmit: begin },
    labelled(
      "Where they camp",
      select(
        camps.map(([name, dc]) => [name, `${name} (DC ${dc})`]),
        { name: "camp" },
      ),
    ),
    checkbox("Stay in camp until I end the rest", { name: "hold" }),
    h(".row.rest-kinds", start("short"), start("long")),
  );
}

/** @param {Table} table */
export function restPage(table) {
  return [
    h(
      "ul.members",
      party(table).map((each) => h("li", { key: each.id }, h("strong", each.name), condition(table, each))),
    ),
    provisions(table),
    table.gm && startForm(table),
  ];
}

/** @param {Table} table */
export function restUnderWay(table) {
  const { rest } = table.view;
  if (!rest) return null;
  const picking = rest.kind === "long" && rest.status === "settling";
  const doings = rest.creatures.map((id) => {
    const [creature, action] = [table.creature(id), rest.actions[id]];
    const result = rest.results[action];
    const verdict = result === undefined ? "" : result ? "success" : "failure";
    const words = action ? [titled(action), verdict].filter(Boolean).join(": ") : picking && "No action yet";
    return (
      creature &&
      h(
        "li",
        { key: id, class: verdict },
        h("strong", creature.name),
        words && h("span", words),
        !picking && condition(table, creature),
      )
    );
  });
  const title = `${titled(rest.kind)} rest`;
  return card(
    title,
    { class: "campaign" },
    h(".heading", h("h2", title), picking && h("span.badge", `DC ${rest.dc}`)),
    !table.encounter && h("ul.members", doings),
    table.gm &&
      rest.status === "held" &&
      h(
        ".row.place",
        button("Finish the rest", () => table.send("end_rest"), { class: "primary", allowed: !table.encounter }),
        button("Break it off", () => table.send("end_rest", { broken: true })),
      ),
  );
}
