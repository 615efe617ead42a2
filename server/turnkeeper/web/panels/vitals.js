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

/** @param {Creature} creature */
export function healthBar({ health, hp, max_hp }) {
  const share = hp === undefined || !max_hp ? (FULLNESS[health] ?? 0) : Math.min(hp / max_hp, 1);
  return h(".health-bar", { "data-health": health, "--share": share, "aria-hidden": true });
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
    return table.edit(creature, { hp: signed ? Math.max(hp + number, 0) : number });
  };
  return h(
    "span.hit-points",
    figure(`${creature.name}: hit points`, hp, table.controls(creature) && save),
    h("span.of", "/", editable(table, creature, "max_hp", "maximum hit points", creature.max_hp ?? 0)),
  );
}

/** @param {Table} table @param {Creature} creature @param {Creature["conditions"][number]} condition */
function explain(table, creature, { name, effect, ends }) {
  openDialog(
    `${creature.name} is ${name}`,
    (close) => [
      effect && h("p", effect),
      h("p.note", ends ? `Ends ${ends}.` : "Lasts until it is removed."),
      table.may("remove_condition", creature) &&
        button("End it now", () => table.send("remove_condition", { targets: [creature.id], name }).then(close)),
    ],
    "small",
  );
}

/** @param {Table} table @param {Creature} creature */
export function badges(table, creature) {
  return [
    creature.hidden && h("span.badge.secret", "Hidden"),
    Boolean(creature.exhaustion) && h("span.badge", `Exhaustion ${creature.exhaustion}`),
    creature.conditions.map((condition) =>
      button(titled(condition.name), () => explain(table, creature, condition), {
        class: "badge condition",
        title: condition.effect,
      }),
    ),
  ];
}
