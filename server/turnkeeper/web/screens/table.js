/**
 * Lays the panels out: side by side on a laptop, behind tabs on a phone, and large for a spectator.
 *
 * @import { Table } from "../state/table.js"
 * @import { IconName } from "../ui/icons.js"
 */

import { PANELS } from "../panels/index.js";
import { button } from "../ui/controls.js";
import { component, guarded, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { connectionState, topBar } from "./bar.js";

/** @type {[area: string, label: string, icon: IconName][]} */
const TABS = [
  ["play", "Play", "sword"],
  ["sheet", "Sheet", "sheet"],
  ["order", "Table", "people"],
  ["log", "Log", "talk"],
];

/** @param {Table} table @param {keyof typeof PANELS} name */
function area(table, name) {
  return h(
    ".area",
    { class: `area-${name}` },
    PANELS[name].map((panel) => guarded(() => panel(table))),
  );
}

/** @param {Table} table */
function sharedScreen(table) {
  return h(
    ".shared",
    h("header", h("h1", table.room.name), h("p.when", table.view.clock?.text), connectionState(table)),
    h("main", area(table, "wallLeft"), area(table, "wallRight")),
  );
}

class TableScreen extends HTMLElement {
  /** @type {string | undefined} */
  #turn;
  /** @type {string | null} */
  #subject = null;

  /** A new turn brings its creature's card up, unless someone is typing on the one that is there. @param {Table} table */
  #followTheTurn(table) {
    if (table.encounter?.turn !== this.#turn) {
      this.#turn = table.encounter?.turn;
      table.picked = this.querySelector("[data-subject] input:focus") ? this.#subject : null;
    }
    this.#subject = table.subject?.id ?? null;
  }

  /** Two tabs share one scroller, and each should open at its top. @param {Table} table @param {string} name */
  #open(table, name) {
    table.area = name;
    this.querySelector(".middle")?.scrollTo(0, 0);
  }

  /** @param {Table} table */
  view(table) {
    if (table.you.role === "spectator") return sharedScreen(table);
    this.#followTheTurn(table);
    const tab = (/** @type {(typeof TABS)[number]} */ [name, label, picture]) =>
      button([icon(picture), label], () => this.#open(table, name), { "aria-pressed": table.area === name });
    return h(
      ".table",
      { class: table.gm ? "for-gm" : "for-player", "data-area": table.area },
      topBar(table),
      h(
        "main",
        area(table, "banner"),
        area(table, "order"),
        h(".middle", area(table, "play"), area(table, "sheet")),
        area(table, "dock"),
        area(table, "log"),
      ),
      h("nav.tabs", { "aria-label": "Parts of the table" }, TABS.map(tab)),
    );
  }
}

export const tableScreen = component("tk-table", TableScreen);
