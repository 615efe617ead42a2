/**
 * A creature's health and conditions, as the order and its card both show them.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, figure } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";

/** How full the bar is drawn for a creature whose numbers are secret. @type {Record<string, number>} */
const FULLNESS = { unhurt: 1, hurt: 0.75, bloodied: 0.45, "near death": 0.18 };

/** @type {Record<string, string>} */
const HIDDEN_BY = { fog: "Under fog", scene: "Not in play" };

/** From 0 to 1. @param {Creature} creature */
export function fullness({ health, hp, max_hp }) {
  return hp === undefined || !max_hp ? (FULLNESS[health] ?? 0) : Math.min(Math.max(hp / max_hp, 0), 1);
}

/** @param {Creature} creature */
export function healthBar(creature) {
  return h(".health-bar", { "data-health": creature.health, "--share": fullness(creature), "aria-hidden": true });
}

/** @param {Creature} creature */
export function healthWord({ health }) {
  return h("span.health-word", { "data-health": health }, titled(health));
}

/** One of a creature's numbers, to edit in place. @param {Table} table @param {Creature} creature @param {string} field @param {string} label @param {number} value */
export function editable(table, creature, field, label, value) {
  return figure(
    `${creature.name}: ${label}`,
    value,
    table.controls(creature) && ((number) => table.edit(creature, { [field]: number })),
  );
}

/** "12" sets the hit points. From the GM, "-7" is damage and "+3" healing. @param {Table} table @param {Creature} creature */
export function hitPoints(table, creature) {
  const hp = creature.hp ?? 0;
  /** @param {number} number @param {boolean} signed */
  const save = (number, signed) => {
    const command = number < 0 ? "damage" : "heal";
    if (signed && table.may(command, creature))
      return table.send(command, { targets: [creature.id], amount: Math.abs(number) });
    return table.edit(creature, { hp: signed ? Math.max(hp + number, Math.min(hp, 0)) : number });
  };
  return h(
    "span.hit-points",
    figure(`${creature.name}: hit points`, hp, table.controls(creature) && save),
    h("span.of", "/", editable(table, creature, "max_hp", "maximum hit points", creature.max_hp ?? 0)),
  );
}

/** @param {Creature["conditions"][number]} condition */
export function ending({ ends }) {
  return ends ? `Ends ${ends}.` : "Lasts until it is removed.";
}

/** @param {Table} table @param {Creature} creature @param {Creature["conditions"][number]} condition */
function explain(table, creature, condition) {
  const { name, effect } = condition;
  openDialog(
    table.book.tables.lights?.[name] ? `${creature.name}’s ${name}` : `${creature.name} is ${name}`,
    (close) => [
      effect && h("p", effect),
      h("p.note", ending(condition)),
      table.may("remove_condition", creature) &&
        button("End it now", () => table.send("remove_condition", { targets: [creature.id], name }).then(close)),
    ],
    "small",
  );
}

/** @param {Table} table @param {Creature} creature */
export function badges(table, creature) {
  return [
    creature.hidden_by?.map((why) => h("span.badge.secret", HIDDEN_BY[why] ?? "Hidden")),
    creature.readied && h("span.badge", { title: creature.readied.trigger }, "Readied"),
    creature.altitude > 0 && h("span.badge", `${creature.altitude} up`),
    Boolean(creature.exhaustion) && h("span.badge", `Exhaustion ${creature.exhaustion}`),
    creature.conditions.map((condition) =>
      button(titled(condition.name), () => explain(table, creature, condition), {
        class: ["badge condition", condition.secret && "secret"],
        title: `${condition.effect} ${ending(condition)}`.trim(),
      }),
    ),
  ];
}
