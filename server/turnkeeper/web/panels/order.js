/**
 * Everyone at the table: the initiative order in a fight, and otherwise the party and the rest.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, figure, toggle } from "../ui/controls.js";
import { component, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { titled } from "../ui/words.js";
import { pips } from "./resources.js";
import { sideHeading, sidesOf } from "./sides.js";
import { badges, editable, healthBar, healthWord, hitPoints } from "./vitals.js";

/** @param {Table} table @param {string} id @param {number} place */
export function moveInOrder(table, id, place) {
  const order = (table.encounter?.order ?? []).filter((each) => each !== id);
  order.splice(Math.max(place, 0), 0, id);
  return table.send("reorder", { order });
}

/** @param {Table} table @param {Creature} creature */
function player(table, { owner, pc }) {
  const seat = table.seat(owner);
  if (!seat) return pc && h("span.presence.nobody", "No player");
  const online = table.line.online.includes(seat.id);
  return h(
    "span.presence",
    { class: online && "online" },
    seat.name,
    online ? h("span.unseen", ", online") : " (away)",
  );
}

/** @param {Table} table @param {Creature} creature */
function initiative(table, { id, name }) {
  const total = table.encounter?.initiative[id];
  const save = (/** @type {number} */ number) => table.send("join_encounter", { creature: id, initiative: number });
  return h("span.initiative", total !== undefined && figure(`${name}: initiative`, total, table.gm && save));
}

/** @param {Table} table @param {Creature} creature */
function numbers(table, creature) {
  if (creature.hp === undefined || table.you.role === "spectator") return healthWord(creature);
  return [
    hitPoints(table, creature),
    h(
      "span.armour",
      icon("shield"),
      h("span.unseen", "AC"),
      editable(table, creature, "ac", "armour class", creature.ac ?? 0),
    ),
  ];
}

class Order extends HTMLElement {
  #dragged = "";
  /** @type {string | undefined} */
  #turn;

  /** @param {Table} table */
  view(table) {
    const { encounter } = table;
    const sides = sidesOf(table);
    const fighters = table.fighters.sort((a, b) => sides.indexOf(a.side) - sides.indexOf(b.side));
    const rest = table.creatures.filter(({ id }) => !encounter?.order.includes(id));
    /** @type {[string, Creature[]][]} */
    const groups = encounter
      ? [
          ["Initiative", fighters],
          ["Not in the fight", rest],
        ]
      : [
          ["The party", rest.filter(({ pc }) => pc)],
          ["Others", rest.filter(({ pc }) => !pc)],
        ];
    const everyone = groups.flatMap(([, creatures]) => creatures);
    const subject = table.subject?.id;
    const row = (/** @type {Creature} */ creature) =>
      this.#row(table, creature, everyone.indexOf(creature), creature.id === subject);
    return h(
      "section.order",
      { "aria-label": "Creatures", tabindex: 0, drawn: () => this.#showTheTurn(table) },
      groups.map(
        ([title, creatures], index) =>
          creatures.length > 0 && [
            h(
              ".heading",
              h("h2.eyebrow", title),
              table.gm &&
                encounter &&
                !index &&
                button("End the fight", () => table.send("end_encounter"), {
                  class: "quiet small",
                  allowed: table.may("end_encounter"),
                }),
            ),
            !index && sides.length
              ? sides.map((side) => [
                  sideHeading(table, side),
                  h("ol", { "aria-label": titled(side) }, creatures.filter((each) => each.side === side).map(row)),
                ])
              : h("ol", { "aria-label": title }, creatures.map(row)),
          ],
      ),
      !everyone.length && h("p.empty", "Nobody is here yet."),
      table.gm && encounter && !fighters.length && button("End the fight", () => table.send("end_encounter")),
    );
  }

  /** @param {Table} table */
  #showTheTurn({ encounter }) {
    if (encounter?.turn !== this.#turn) this.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    this.#turn = encounter?.turn;
  }

  /** @param {Table} table @param {Creature} creature @param {number} place @param {boolean} isSubject */
  #row(table, creature, place, isSubject) {
    const { id, name, luck = 0 } = creature;
    const fighting = table.encounter?.order.includes(id);
    const movable = Boolean(fighting && table.may("reorder"));
    const show = () => Object.assign(table, { picked: id, area: "play" });
    return h(
      "li.creature",
      {
        key: id,
        class: [creature.side === "party" ? "friend" : "foe", creature.status, isSubject && table.gm && "shown"],
        "aria-current": table.encounter?.acting.includes(id) ? "true" : null,
        draggable: movable ? "true" : null,
        ondragstart: (_, event) => {
          this.#dragged = id;
          event.dataTransfer?.setData("text/x-creature", id);
        },
        ondragover: (_, event) =>
          movable && event.dataTransfer?.types.includes("text/x-creature") && event.preventDefault(),
        ondrop: () => movable && this.#dragged !== id && moveInOrder(table, this.#dragged, place),
      },
      table.gm &&
        h(
          "label.tick",
          h("input", {
            type: "checkbox",
            "aria-label": `Target ${name}`,
            "aria-keyshortcuts": place < 9 ? place + 1 : null,
            checked: table.ticked.has(id),
            onchange: () => toggle(table.ticked, id),
          }),
        ),
      fighting && !sidesOf(table).length && initiative(table, creature),
      h(
        ".who",
        table.controls(creature) ? button(name, show, { class: "name" }) : h("span.name", name),
        player(table, creature),
        luck > 0 && pips(luck, luck, `${luck} Luck`),
        creature.status !== "up" && creature.hp !== undefined && table.you.role !== "spectator" && healthWord(creature),
        Boolean(creature.temp_hp) && h("span.badge", `+${creature.temp_hp} temp`),
        badges(table, creature),
      ),
      numbers(table, creature),
      healthBar(creature),
    );
  }
}

export const orderPanel = component("tk-order", Order);
