/**
 * A target, already chosen as well as can be guessed, and one button for each attack and spell.
 *
 * @import { Attack, Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { openSheetEntry } from "../dialogs/sheet-entry.js";
import { apart } from "../map/squares.js";
import { othersAround, targetOf } from "../state/aim.js";
import { button, oneOf, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/words.js";

const MOST_CHIPS = 4;

/** @param {Attack} attack */
function damageInWords(attack) {
  return [attack, ...(attack.extra ?? [])]
    .map(({ damage, damage_type }) => `${damage} ${damage_type ?? ""}`.trim())
    .join(" + ");
}

/** For an action that cannot do without one. @param {Table} table @param {Creature} creature */
export function chosenTarget(table, creature) {
  const target = targetOf(table, creature);
  if (!target) throw new Refused("bad_request", "Choose a target first.");
  return target;
}

/** @param {Table} table @param {Creature} creature */
export function targetChips(table, creature) {
  const [others, target] = [othersAround(table, creature), targetOf(table, creature)];
  const nearest = others.filter(({ side }) => side !== creature.side).slice(0, MOST_CHIPS);
  const chips = others.filter((each) => each.id === target?.id || nearest.includes(each));
  const rest = others.filter((each) => !chips.includes(each));
  const aim = (/** @type {string} */ id) => table.targets.set(creature.id, id);
  /** @param {Creature} other */
  const howFar = (other) => {
    const squares = apart(creature, other);
    return squares === undefined ? creature.engaged.includes(other.id) && "in reach" : `${squares} away`;
  };
  return h(
    ".chips",
    { role: "group", "aria-label": "Target" },
    h("span.eyebrow", "Target"),
    chips.map((other) =>
      button([h("span", other.name), " ", howFar(other) && h("small", howFar(other))], () => aim(other.id), {
        key: other.id,
        "aria-pressed": other.id === target?.id,
      }),
    ),
    rest.length > 0 &&
      select(oneOf(chips.length ? "Other…" : "Choose…", rest), {
        value: "",
        "aria-label": "Another target",
        onchange: (field) => aim(field.value),
      }),
  );
}

/** @param {Table} table @param {Creature} creature @param {Attack} attack @param {boolean} [ranged] */
export function strike(table, creature, { name }, ranged = false) {
  return table.roll("attack", {
    attacker: creature.id,
    target: chosenTarget(table, creature).id,
    attack: name,
    ranged,
  });
}

/** On a map the distance says whether a weapon is thrown, so it needs no second button. @param {Table} table @param {Creature} creature */
export function attackButtons(table, creature) {
  const attacks = table.arms(creature);
  if (!attacks.length) return button("Add an attack", () => openSheetEntry(table, creature, "attacks"));
  /** @param {Attack} attack @param {boolean} ranged @param {boolean} first */
  const one = (attack, ranged, first) =>
    button(
      [
        h("strong", attack.name),
        h("span.to-hit", signed(attack.to_hit)),
        h("small", ranged ? `Thrown, ${attack.damage}` : damageInWords(attack)),
      ],
      () => strike(table, creature, attack, ranged),
      {
        class: "attack",
        allowed: table.may("attack", creature),
        title: attack.notes || null,
        "aria-keyshortcuts": first ? "A" : null,
      },
    );
  return attacks.map((attack, index) => [
    one(attack, false, !index),
    Boolean(attack.reach && attack.range && !creature.at) && one(attack, true, false),
  ]);
}
