/**
 * Life between fights, as a row of pages of which one is open at most.
 *
 * @import { Table } from "../../state/table.js"
 * @import { Child } from "../../ui/dom.js"
 * @typedef {object} Page
 * @property {string} title
 * @property {string} command The room's book has the page if it has this.
 * @property {(table: Table) => Child} view
 * @property {(table: Table) => unknown} [forPlayers] Whether it has anything for a player.
 * @property {boolean} [inAFight]
 */

import { button, card } from "../../ui/controls.js";
import { component, h } from "../../ui/dom.js";
import { encountersPage } from "../crawl/encounters.js";
import { dungeonPage } from "../crawl/features.js";
import { campPage } from "./camp.js";
import { clockPage } from "./clock.js";
import { downtimeBoard, downtimePage } from "./downtime.js";
import { hardshipPage } from "./hardship.js";
import { npcsPage } from "./npcs.js";
import { restPage, restUnderWay } from "./rest.js";
import { trapsPage } from "./traps.js";

/** @type {Page[]} */
const PAGES = [
  { title: "Clock", command: "edit_campaign", view: clockPage },
  { title: "Rest", command: "end_rest", view: restPage, forPlayers: () => true },
  { title: "Downtime", command: "pass_downtime", view: downtimePage, forPlayers: () => true },
  { title: "Traps", command: "add_trap", view: trapsPage, forPlayers: () => true, inAFight: true },
  { title: "NPCs", command: "add_npc", view: npcsPage, forPlayers: (table) => table.all("npc").length },
  { title: "Hardship", command: "expose", view: hardshipPage, inAFight: true },
  { title: "Dungeon key", command: "add_feature", view: dungeonPage },
  { title: "Encounters", command: "set_encounter_table", view: encountersPage },
  { title: "Rest and XP", command: "award_xp", view: campPage },
];

/** What calls for a page when it first shows in the view. @param {Table} table @returns {Record<string, string[]>} */
function occasions(table) {
  const traps = table.gm ? [] : table.all("trap").map(({ id }) => id);
  return { Traps: traps, Downtime: table.view.settlement ? [JSON.stringify(table.view.settlement)] : [] };
}

class CampaignPages extends HTMLElement {
  #open = "";
  /** @type {string[]} */
  #seen = [];

  /** @param {Table} table */
  #followThePlay(table) {
    const now = Object.entries(occasions(table));
    for (const [title, each] of now) if (each.some((id) => !this.#seen.includes(id))) this.#open = title;
    this.#seen = now.flatMap(([, each]) => each);
    if (table.view.rest && this.#open === "Rest") this.#open = "";
  }

  /** @param {{table: Table, pages: Page[]}} input */
  view({ table, pages }) {
    if (!table.encounter) this.#followThePlay(table);
    const open = pages.find(({ title }) => title === this.#open);
    return [
      h(
        ".campaign-pages",
        { role: "group", "aria-label": "Between fights" },
        pages.map(({ title }) =>
          button(title, () => (this.#open = this.#open === title ? "" : title), {
            key: title,
            "aria-pressed": title === this.#open,
          }),
        ),
      ),
      open && card(open.title, { key: open.title, class: "campaign" }, open.view(table)),
    ];
  }
}

const campaignPages = component("tk-campaign", CampaignPages);

/** @param {Table} table @param {(page: Page) => unknown} wanted */
function pagesFor(table, wanted) {
  const pages = PAGES.filter((page) => table.has(page.command) && wanted(page));
  return pages.length > 0 && campaignPages({ table, pages });
}

/** @param {Table} table */
export function betweenFights(table) {
  if (table.preparing || !(table.gm || table.mine.length)) return null;
  return [
    restUnderWay(table),
    !table.encounter && pagesFor(table, ({ forPlayers }) => table.gm || forPlayers?.(table)),
  ];
}

/** A fight needs the top of the screen, so what may still matter comes last. @param {Table} table */
export function duringAFight(table) {
  const forPlayer = (/** @type {Page} */ page) => page.view === trapsPage && table.all("trap").length;
  return table.encounter && pagesFor(table, (page) => page.inAFight && (table.gm || forPlayer(page)));
}

/** @param {Table} table */
export function campaignOnTheWall(table) {
  return !table.encounter && (restUnderWay(table) || downtimeBoard(table));
}
