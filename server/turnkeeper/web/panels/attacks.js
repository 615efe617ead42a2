/**
 * A target, already chosen as well as can be guessed, and one button for each attack.
 *
 * @import { Attack, Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { openSheetEditor } from "../dialogs/character.js";
import { button, oneOf, select } from "../ui/controls.js";
import { component, h } from "../ui/dom.js";
import { signed } from "../ui/words.js";

const MOST_CHIPS = 6;

/** @param {Attack} attack */
function damageInWords(attack) {
  return [attack, ...(attack.extra ?? [])]
    .map(({ damage, damage_type }) => `${damage} ${damage_type ?? ""}`.trim())
    .join(" + ");
}

class Attacks extends HTMLElement {
  /** Each attacker's last target. @type {Map<string, string>} */
  #targets = new Map();

  /** @param {{table: Table, creature: Creature}} input */
  view({ table, creature }) {
    const attacks = table.sheet(creature)?.attacks ?? [];
    if (!attacks.length)
      return h(
        ".row",
        button("Add an attack", () => openSheetEditor(table, creature, ["attacks"])),
      );
    const others = table.creatures.filter(({ id, status }) => id !== creature.id && status !== "dead");
    const enemies = others.filter(({ side }) => side !== creature.side);
    const standing = enemies.filter(({ status }) => status === "up");
    const target =
      others.find(({ id }) => id === this.#targets.get(creature.id)) ??
      standing.find(({ id }) => creature.engaged.includes(id)) ??
      standing.at(0);
    const chips = others.filter((each) => each.id === target?.id || enemies.slice(0, MOST_CHIPS).includes(each));
    const rest = others.filter((each) => !chips.includes(each));
    const aim = (/** @type {string} */ id) => this.#targets.set(creature.id, id);

    /** @param {Attack} attack @param {boolean} ranged @param {boolean} first */
    const strike = (attack, ranged, first) =>
      button(
        [
          h("strong", attack.name),
          h("span.to-hit", signed(attack.to_hit)),
          h("small", ranged ? `Thrown, ${attack.damage}` : damageInWords(attack)),
        ],
        () => {
          if (!target) throw new Refused("bad_request", "Choose a target first.");
          return table.roll("attack", { attacker: creature.id, target: target.id, attack: attack.name, ranged });
        },
        {
          class: "attack",
          allowed: table.may("attack", creature),
          title: attack.notes || null,
          "aria-keyshortcuts": first ? "A" : null,
        },
      );

    return [
      h(
        ".chips",
        { role: "group", "aria-label": "Target" },
        h("span.eyebrow", "Target"),
        chips.map(({ id, name }) =>
          button([h("span", name), " ", creature.engaged.includes(id) && h("small", "in reach")], () => aim(id), {
            key: id,
            "aria-pressed": id === target?.id,
          }),
        ),
        rest.length > 0 &&
          select(oneOf(chips.length ? "Other…" : "Choose…", rest), {
            value: "",
            "aria-label": "Another target",
            onchange: (field) => aim(field.value),
          }),
      ),
      h(
        ".attacks.place",
        { role: "group", "aria-label": "Attacks" },
        attacks.map((attack, index) => [
          strike(attack, false, !index),
          Boolean(attack.reach && attack.range) && strike(attack, true, false),
        ]),
      ),
    ];
  }
}

export const attackButtons = component("tk-attacks", Attacks);
