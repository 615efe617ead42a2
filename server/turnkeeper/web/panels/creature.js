/**
 * The card of the creature that is being played: its numbers, what is left of its turn, and what it can do.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { openCommand, openCommands } from "../dialogs/command.js";
import { openCondition } from "../dialogs/condition.js";
import { openMove } from "../dialogs/move.js";
import { button, card, iconButton, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, titled } from "../ui/words.js";
import { attackButtons } from "./attacks.js";
import { moveInOrder } from "./order.js";
import { rulingBar } from "./ruling.js";
import { badges, editable, healthBar, healthWord, hitPoints } from "./vitals.js";

/** @param {Table} table @param {Creature} creature */
function vitals(table, creature) {
  /** @param {string} field @param {string} label @param {number | undefined} value */
  const stat = (field, label, value) =>
    h("div", { key: field }, h("dt", label), h("dd", editable(table, creature, field, label, value ?? 0)));
  const dying = creature.status === "dying";
  return h(
    "dl.stats",
    h("div", h("dt", "Hit points"), h("dd", hitPoints(table, creature))),
    !dying && stat("temp_hp", "Temp", creature.temp_hp),
    stat("ac", "AC", creature.ac),
    !dying && stat("speed", "Speed", table.sheet(creature)?.speed),
    dying && [
      stat("death_successes", "Saves made", creature.death_successes),
      stat("death_failures", "Saves failed", creature.death_failures),
    ],
  );
}

/** @param {NonNullable<Creature["left"]>} left */
function turnLeft({ action, attacks, bonus_action, reaction, movement }) {
  /** @param {string} label @param {unknown} has */
  const part = (label, has) => h("li", { class: !has && "spent" }, label, !has && h("span.unseen", ", spent"));
  return h(
    "ul.left",
    { "aria-label": "Left this turn" },
    part(attacks ? counted(attacks, "more attack") : "Action", action || attacks),
    part("Bonus", bonus_action),
    part("Reaction", reaction),
    part(counted(movement, "square"), movement),
  );
}

/** @param {Table} table @param {Creature} creature */
function actions(table, creature) {
  const { id } = creature;
  /** @param {string} command @param {() => unknown} [press] @param {string} [key] */
  const action = (command, press = () => table.roll(command, { creature: id }), key) =>
    command in table.book.commands &&
    button(titled(command), press, { allowed: table.may(command, creature), "aria-keyshortcuts": key });
  const dying = table.creatures.find((each) => each.status === "dying" && each.id !== id);
  return h(
    ".row.place",
    table.encounter &&
      !table.encounter.order.includes(id) &&
      button("Join the fight", () => table.roll("join_encounter", { creature: id }), { class: "primary" }),
    action("move", () => openMove(table, creature), "M"),
    table.encounter && [action("dash"), action("disengage")],
    creature.conditions.some(({ name }) => name === "prone") && action("stand_up"),
    dying && action("stabilize", () => openCommand(table, "stabilize", { given: { creature: id, target: dying.id } })),
    button("Condition", () => openCondition(table, [id])),
    button("More…", () => openCommands(table)),
  );
}

/** @param {Table} table @param {Creature} creature */
function gmControls(table, creature) {
  const { id, hidden } = creature;
  const place = table.encounter?.order.indexOf(id) ?? -1;
  const small = { class: "quiet small" };
  return h(
    ".row.place.gm-controls",
    place >= 0 && [
      iconButton("up", "Earlier in the order", () => moveInOrder(table, id, place - 1), {
        class: "quiet small square",
      }),
      iconButton("down", "Later in the order", () => moveInOrder(table, id, place + 1), {
        class: "quiet small square",
      }),
      button("Skip to its turn", () => table.send("set_turn", { creature: id }), {
        ...small,
        allowed: table.may("set_turn"),
      }),
      button("Leave the fight", () => table.send("leave_encounter", { creature: id }), small),
    ],
    button(hidden ? "Reveal" : "Hide", () => table.edit(creature, { hidden: !hidden }), small),
    button("Remove", () => table.send("remove_creature", { creature: id }), small),
  );
}

/** @param {Table} table */
export function creatureCard(table) {
  const creature = table.subject;
  if (!creature) return null;
  const { mine, gm } = table;
  return card(
    creature.name,
    { class: "creature-card", "data-subject": true },
    mine.length > 1 &&
      segments(
        "Your creatures",
        mine.map(({ id, name }) => [id, name]),
        creature.id,
        (id) => (table.picked = id),
      ),
    h(
      ".card-top",
      h(
        ".who",
        h("h2", creature.name),
        healthWord(creature),
        badges(table, creature),
        gm &&
          table.picked &&
          iconButton("close", "Put this card away", () => (table.picked = null), { class: "quiet small square" }),
      ),
      vitals(table, creature),
    ),
    healthBar(creature),
    table.encounter && creature.left && turnLeft(creature.left),
    attackButtons({ table, creature }),
    actions(table, creature),
    gm && gmControls(table, creature),
    !gm && rulingBar(table),
  );
}
