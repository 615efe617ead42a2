/**
 * Lays the panels out: side by side on a laptop, behind tabs on a phone, and large for a spectator.
 *
 * @import { Table } from "../state/table.js"
 * @import { IconName } from "../ui/icons.js"
 */

import { doomPool } from "../panels/doom.js";
import { PANELS } from "../panels/index.js";
import { button } from "../ui/controls.js";
import { component, guarded, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { connectionState, topBar } from "./bar.js";

/** @type {[area: string, label: string, icon: IconName][]} */
const TABS = [
  ["play", "Play", "sword"],
  ["map", "Map", "map"],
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
    { class: table.map && "with-map" },
    h("header", h("h1", table.room.name), h("p.when", table.view.clock?.text), connectionState(table), doomPool(table)),
    h("main", area(table, "wallLeft"), area(table, "wallRight")),
  );
}

class TableScreen extends HTMLElement {
  /** @type {string | undefined} */
  #turn;
  /** @type {string | null} */
  #subject = null;
  #hadMap = false;
  #mapCalls = 0;

  /** A new turn brings up the map and its creature's card, unless someone is typing there. @param {Table} table */
  #followTheTurn(table) {
    if (table.encounter?.turn !== this.#turn) {
      this.#turn = table.encounter?.turn;
      table.declared = {};
      if (table.aim?.creature) table.aim = null;
      table.picked = this.querySelector("[data-subject] input:focus") ? this.#subject : null;
      const beside = table.map && table.area !== "sheet" && !this.querySelector(".middle :is(input, textarea):focus");
      if (beside) this.querySelector(".middle")?.scrollTo(0, 0);
    }
    this.#subject = table.subject?.id ?? null;
  }

  /** A player's phone turns to a new map, and nobody is left on the tab of one that has gone. @param {Table} table */
  #followTheMap(table) {
    const there = Boolean(table.map);
    if (there && !this.#hadMap && !table.gm && table.area === "play" && table.subject) table.area = "map";
    if (!there && table.area === "map") table.area = "play";
    if (!there && table.aim?.onSquare) table.aim = null;
    this.#hadMap = there;
  }

  /** @param {Table} table */
  #bringUpTheMap({ mapCalls }) {
    if (mapCalls === this.#mapCalls) return;
    this.#mapCalls = mapCalls;
    this.querySelector(".middle")?.scrollTo(0, 0);
    // A dialog that has just closed hands the focus back first.
    setTimeout(() => /** @type {HTMLElement | null} */ (this.querySelector(".map-window"))?.focus());
  }

  /** Three tabs share one scroller, and each should open at its top. @param {Table} table @param {string} name */
  #open(table, name) {
    table.area = name;
    this.querySelector(".middle")?.scrollTo(0, 0);
  }

  /** @param {Table} table */
  view(table) {
    if (table.you.role === "spectator") return sharedScreen(table);
    this.#followTheTurn(table);
    this.#followTheMap(table);
    const tab = (/** @type {(typeof TABS)[number]} */ [name, label, picture]) =>
      (name !== "map" || table.map) &&
      button([icon(picture), label], () => this.#open(table, name), { "aria-pressed": table.area === name });
    return h(
      ".table",
      {
        class: [table.gm && "for-gm", table.map && "with-map", table.map && table.largeMap && "large-map"],
        "data-area": table.area,
        drawn: () => this.#bringUpTheMap(table),
      },
      topBar(table),
      h(
        "main",
        area(table, "banner"),
        area(table, "order"),
        h(".middle", table.map && area(table, "map"), area(table, "play"), area(table, "sheet")),
        area(table, "dock"),
        area(table, "log"),
      ),
      h("nav.tabs", { "aria-label": "Parts of the table" }, TABS.map(tab)),
    );
  }
}

export const tableScreen = component("tk-table", TableScreen);
