/**
 * Weather, hunger, thirst, breath and loads, for the GM.
 *
 * @import { Creature } from "../../client/protocol.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import { button, figure, SMALL } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { counted, titled } from "../../ui/words.js";
import { figures, party, upkeep } from "./party.js";

const WITHOUT_AIR = ["holding breath", "choking", "suffocating"];

/** @param {Table} table @param {Creature} creature */
function member(table, creature) {
  const { id, name, conditions } = creature;
  const { load = 0, days_hungry, thirsty } = upkeep(table, creature);
  const airless = conditions.find((each) => WITHOUT_AIR.includes(each.name));
  const breath = { targets: [id], name: airless?.name ?? WITHOUT_AIR[0] };
  const bear = (/** @type {number} */ kg, /** @type {boolean} */ signed) =>
    table.send("edit_upkeep", { creature: id, load: Math.max(signed ? load + kg : kg, 0) });
  return h(
    "li",
    { key: id },
    h("strong", name),
    h(
      "span.note",
      "Bears ",
      figure(`${name}: load in kg`, load, bear),
      ` of ${table.sheet(creature)?.figures["carries kg"]} kg`,
    ),
    h(
      ".row",
      button(
        airless ? "Reaches air" : "Holds breath",
        () => table.send(airless ? "remove_condition" : "add_condition", breath),
        SMALL,
      ),
      days_hungry ? h("span.badge", `${counted(days_hungry, "day")} hungry`) : null,
      thirsty && h("span.badge", "Thirsty"),
    ),
  );
}

/** @param {Table} table */
export function hardshipPage(table) {
  const out = new Set(table.creatures.flatMap(({ conditions }) => conditions.map(({ name }) => name)));
  const meals = { given: {}, only: ["food", "water", "days", "creatures"], title: "A day’s food and water" };
  return [
    h(
      ".row.place",
      { role: "group", "aria-label": "Hazards" },
      figures(table).hazards.map((hazard) =>
        button(titled(hazard), () => table.send("expose", { hazard, over: out.has(hazard) }), {
          "aria-pressed": out.has(hazard),
        }),
      ),
    ),
    h(
      "ul.members",
      party(table).map((each) => member(table, each)),
    ),
    h(
      ".row",
      button("Food and water…", () => openCommand(table, "count_meals", meals)),
      button("A fall…", () => openCommand(table, "fall")),
    ),
  ];
}
