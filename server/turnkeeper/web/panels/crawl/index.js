/**
 * A dungeon crawl: the count of turns, the light, the marching order, and what each character does.
 *
 * @import { Crawl } from "../../client/exploring.js"
 * @import { ArgsOf, Creature } from "../../client/protocol.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import {
  button,
  card,
  datalist,
  figure,
  filledIn,
  iconButton,
  oneOf,
  optionsFor,
  QUIET,
  select,
  submit,
} from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { titled } from "../../ui/words.js";
import { featuresHere, places } from "./features.js";
import { burning, lightMenu, lightsLeft } from "./lights.js";

/** @type {[string, string][]} */
const PACES = [
  ["", "Usual pace"],
  ["mapping", "Mapping"],
  ["free", "Not mapping"],
  ["still", "Stay here"],
];

/** @param {Table} table */
export function openCrawlSetup(table) {
  openCommand(table, "start_crawl", {
    title: "Enter a dungeon",
    given: {},
    only: ["area", "table", "every", "chance", "dark"],
    verb: "Go in",
  });
}

/** @param {Table} table @param {Crawl} crawl @param {Creature} creature */
function doing(table, crawl, creature) {
  const { action = "", place, note } = crawl.actions[creature.id] ?? {};
  const said = [titled(action), place, note].filter(Boolean).join(": ");
  if (!table.controls(creature) || creature.status !== "up") {
    return h("span.doing.note", creature.status === "up" ? said || "Following" : titled(creature.status));
  }
  const actions = table.choicesOf("crawl_action", "action");
  const listed = actions.includes(action);
  const choose = (/** @type {ArgsOf<"crawl_action">["action"]} */ action) => {
    const given = { creature: creature.id, action };
    if (action !== "other") return table.send("crawl_action", given);
    openCommand(table, "crawl_action", { title: `What does ${creature.name} do?`, given, only: ["note"] });
  };
  const options = actions.map((id) => ({ id, name: id === action ? said : titled(id) }));
  return select(listed ? optionsFor(options) : oneOf(action ? said : "Following", options), {
    class: "doing",
    value: listed ? action : "",
    "aria-label": `${creature.name}’s action`,
    onchange: ({ value }) => choose(/** @type {any} */ (value)),
  });
}

/** @param {Table} table @param {Crawl} crawl @param {Creature[]} party */
function marchingOrder(table, crawl, party) {
  /** @param {string} id @param {number} place */
  const moveTo = (id, place) => {
    const order = party.map((each) => each.id).filter((each) => each !== id);
    order.splice(place, 0, id);
    return table.send("marching_order", { order });
  };
  return h(
    "ol.marchers",
    { "aria-label": "Marching order" },
    party.map((creature, place) =>
      h(
        "li",
        { key: creature.id, class: creature.owner === table.you.seat && "own" },
        h("span.note", place + 1),
        h("strong.grow", creature.name),
        doing(table, crawl, creature),
        table.may("marching_order") &&
          iconButton("up", `Move ${creature.name} forward`, () => moveTo(creature.id, place - 1), {
            class: "quiet small square",
            disabled: !place,
          }),
      ),
    ),
  );
}

/** @param {Table} table */
function nextTurn(table) {
  /** @param {HTMLFormElement} form */
  async function pass(form) {
    const { to, pace } = filledIn(form);
    await table.send("explore", { to: to || undefined, pace: /** @type {any} */ (pace || undefined) });
    form.reset();
  }
  return h(
    "form.row.onward",
    { onsubmit: pass },
    h("input", {
      name: "to",
      list: "places",
      maxlength: 80,
      autocomplete: "off",
      placeholder: "On to…",
      "aria-label": "The place that the party reaches",
    }),
    datalist("places", places(table)),
    select(PACES, { name: "pace", "aria-label": "Pace" }),
    submit(["Pass a turn", icon("next")], { "aria-disabled": table.may("explore") ? null : true }),
  );
}

/** @param {Table} table @param {Crawl} crawl */
function gmControls(table, crawl) {
  const odds = { title: "Area and odds", given: {}, current: { ...crawl } };
  const absent = table.creatures.filter(({ id, side }) => side === "party" && !crawl.order.includes(id));
  return h(
    ".row.place.gm-controls",
    absent.map(({ id, name }) =>
      button(`Bring ${name}`, () => table.send("marching_order", { order: [...crawl.order, id] }), QUIET),
    ),
    button("Area and odds", () => openCommand(table, "edit_crawl", odds), QUIET),
    button("Leave the dungeon", () => table.send("end_crawl"), QUIET),
  );
}

/** @param {Table} table */
export function crawlCard(table) {
  const { crawl, meeting } = table.view;
  if (!crawl || !table.has("explore")) return null;
  const party = table.creaturesWith(crawl.order);
  const title = crawl.area ?? "In the dungeon";
  // A fight needs the room more, so the crawl waits behind one line.
  if (table.encounter) {
    const light = burning(table, party).at(0);
    const lit = light ? `, ${light.name} ${light.left}` : "";
    return h(".journey-aside", icon("flame"), h("span.grow", `${title}: turn ${crawl.turn}${lit}`));
  }
  const setTurn = (/** @type {number} */ turn) => table.send("edit_crawl", { turns_passed: turn });
  return card(
    "Crawl",
    { class: "crawl" },
    h(
      ".heading",
      h(".grow", h("h2", title), crawl.place && h("p.note", crawl.place)),
      h(
        "dl.stats",
        h("div", h("dt", "Turns"), h("dd", figure("Turns passed", crawl.turn, table.gm && setTurn))),
        h("div", h("dt", "Feet"), h("dd", h("span.figure", crawl.feet.toLocaleString("en")))),
      ),
    ),
    lightsLeft(table, party, crawl.dark),
    !meeting && [table.gm && nextTurn(table), featuresHere(table, crawl, party)],
    h(".chips", h("h3.eyebrow.grow", "Marching order"), lightMenu(table, party)),
    marchingOrder(table, crawl, party),
    table.gm && gmControls(table, crawl),
  );
}
