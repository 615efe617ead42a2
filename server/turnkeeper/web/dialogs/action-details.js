/**
 * The actions that need a word more than their name. Each opens with a likely answer, so a second tap is enough.
 *
 * @import { Args, ArgsOf, Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { othersAround, targetOf } from "../state/aim.js";
import { button, checkbox, filledIn, labelled, oneOf, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";

/** @type {[NonNullable<ArgsOf<"ready">["when"]>, string][]} */
const TRIGGERS = [
  ["in_reach", "Comes within reach"],
  ["moves", "Moves"],
  ["attacks", "Attacks"],
  ["casts", "Casts a spell"],
  ["called", "Something else"],
];

/** @param {Table} table @param {Creature} creature */
export function openReady(table, creature) {
  const { attacks = [], basic_attacks = [], spells = [] } = table.sheet(creature) ?? {};
  const moment = table.moment("ready");
  const held = [
    ...[...attacks, ...basic_attacks].map(({ name }) => ({ name, args: { attack: name } })),
    ...spells.map(({ name }) => ({ name, args: { spell: name } })),
    { name: "A move, or something else", args: {} },
  ];
  let when = TRIGGERS[0][0];

  /** @param {HTMLFormElement} form */
  function ready(form) {
    const { what, watch, trigger } = filledIn(form);
    const args = { ...moment, ...held[Number(what)].args, when, watch: watch || undefined, trigger };
    return table.send("ready", { creature: creature.id, ...args });
  }

  openDialog(
    "Ready an action",
    (close) =>
      h(
        "form.stack",
        { onsubmit: (form) => ready(form).then(close) },
        labelled(
          "Hold",
          select(
            held.map(({ name }, index) => [String(index), name]),
            { name: "what" },
          ),
        ),
        h(
          ".fields",
          labelled("Until", select(oneOf("Any enemy", othersAround(table, creature)), { name: "watch" })),
          labelled(
            "Does this",
            select(TRIGGERS, { value: when, onchange: (field) => (when = /** @type {typeof when} */ (field.value)) }),
          ),
        ),
        when === "called" &&
          labelled(
            "What it waits for",
            h("input", { name: "trigger", required: true, maxlength: 300, placeholder: "The door opens" }),
            "When it happens, press “Take it now” on the card.",
          ),
        h(".row", submit("Ready")),
      ),
    "small",
  );
}

/** @param {Table} table @param {Creature} creature */
export function openHelp(table, creature) {
  let flat = false;
  openDialog("Help", (close) => {
    const enemy = targetOf(table, creature);
    const allies = othersAround(table, creature).filter(({ side }) => side === creature.side);
    /** @param {Creature} ally @param {string} label @param {Omit<ArgsOf<"help">, "creature" | "target">} args */
    const way = (ally, label, args) =>
      button(label, () => table.send("help", { creature: creature.id, target: ally.id, flat, ...args }).then(close), {
        class: "small",
        "aria-label": `${ally.name}: ${label}`,
      });
    return [
      allies.map((ally) =>
        h(
          ".row.place",
          { key: ally.id },
          h("strong.grow", ally.name),
          enemy && way(ally, `Attack on ${enemy.name}`, { against: enemy.id }),
          way(ally, "Next check", {}),
          ally.conditions.map(
            ({ name, effect }) => /\bhelp\b/i.test(effect) && way(ally, `End ${name}`, { ends: name }),
          ),
        ),
      ),
      !allies.length && h("p.empty", "There is no ally to help."),
      checkbox("Give +2 in place of advantage", { checked: flat, onchange: (box) => (flat = box.checked) }),
    ];
  });
}

/** @param {Table} table @param {Creature} creature */
export function openPotion(table, creature) {
  let target = "";
  const drink = (/** @type {string} */ potion) =>
    table.send("drink_potion", { creature: creature.id, potion, target: target || undefined });
  openDialog(
    "A potion",
    (close) => [
      labelled(
        "Who drinks",
        select(oneOf(creature.name, othersAround(table, creature)), {
          value: target,
          onchange: (field) => (target = field.value),
        }),
      ),
      h(
        ".choices.place",
        Object.entries(table.book.tables.potions ?? {}).map(([name, dice]) =>
          button([h("strong", titled(name)), " ", h("small", dice)], () => drink(name).then(close), {
            class: "choice",
          }),
        ),
      ),
    ],
    "small",
  );
}

/**
 * Which item a manoeuvre is for. A player cannot read a foe's sheet, but has seen what it attacked with.
 * @param {Table} table @param {Creature} creature @param {string} kind @param {(args: Args) => Promise<unknown>} send
 */
export function openItem(table, creature, kind, send) {
  const target = targetOf(table, creature);
  const seen = table.log.events.flatMap((event) =>
    event.type === "attacked" && event.attacker === target?.id ? (event.attack ?? []) : [],
  );
  const items = new Set((target && table.sheet(target)?.attacks.map(({ name }) => name)) ?? seen);
  openDialog(
    `${titled(kind)}${target ? `: ${target.name}` : ""}`,
    (close) => [
      h(
        ".row.place",
        [...items].map((item) => button(item, () => send({ item }).then(close))),
      ),
      h(
        "form.stack",
        { onsubmit: (form) => send({ item: filledIn(form).item }).then(close) },
        labelled(
          "Item",
          h("input", { name: "item", required: true, maxlength: 80, initial: items.size ? "" : "weapon" }),
        ),
        h(".row", submit(titled(kind))),
      ),
    ],
    "small",
  );
}
