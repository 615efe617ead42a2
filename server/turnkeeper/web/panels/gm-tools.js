/**
 * What a GM starts things with, and the first steps in a new room.
 *
 * @import { Table } from "../state/table.js"
 */

import { openCheck } from "../dialogs/check.js";
import { openCommand } from "../dialogs/command.js";
import { openJourneySetup } from "../dialogs/journey.js";
import { invitation } from "../dialogs/links.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { listed } from "../ui/words.js";
import { openCrawlSetup } from "./crawl/index.js";
import { openOverlandSetup } from "./overland.js";
import { rulingBar } from "./ruling.js";
import { scenesButton } from "./scene.js";

/** @param {Table} table */
export function gmTools(table) {
  const planJourney = table.takes("start_journey", "miles") ? openOverlandSetup : openJourneySetup;
  return (
    table.gm &&
    h(
      "section.tools",
      { "aria-label": "GM's tools" },
      h(
        ".row",
        table.may("start_encounter") &&
          !table.view.meeting &&
          button([icon("sword"), "Start a fight"], () => table.roll("start_encounter"), { class: "primary" }),
        button([icon("die"), "Ask for a check"], () => openCheck(table), { "aria-keyshortcuts": "C" }),
        scenesButton(table),
        table.may("start_journey") && button([icon("map"), "Journey"], () => planJourney(table)),
        table.may("start_crawl") && button([icon("flame"), "Dungeon"], () => openCrawlSetup(table)),
        table.encounter && table.may("flee") && button([icon("door"), "The party flees"], () => table.send("flee")),
        button([icon("clock"), "Pass time"], () => openCommand(table, "pass_time")),
      ),
      h(".roomy", rulingBar(table)),
    )
  );
}

/** On a phone the creature's card needs the top of the screen more. @param {Table} table */
export function gmRuling(table) {
  return table.gm && h(".cramped", rulingBar(table));
}

/** @param {Table} table */
export function firstSteps(table) {
  const { encounter, journey, crawl, meeting } = table.view;
  if (!table.gm || encounter || journey || crawl || meeting || table.subject || table.scene) return null;
  const players = table.seats.filter(({ role }) => role === "player").map(({ name }) => name);
  const foes = table.creatures.some(({ pc, status }) => !pc && status !== "dead");
  /** @param {boolean} done @param {string} title @param {string} text */
  const step = (done, title, text) => h("li", { class: done && "done" }, h("strong", title), h("span", text));
  return card(
    "First steps",
    { class: "first-steps" },
    h("h2", "Gather the party"),
    invitation(table),
    h(
      "ol",
      step(
        players.length > 0,
        "Players scan the code",
        players.length ? `At the table: ${listed(players)}.` : "Each gives a name and picks a character.",
      ),
      step(foes, "Add some foes", "Type “4 goblins” under the list of creatures."),
      step(false, "Start a fight", "Initiative is rolled for everyone."),
    ),
  );
}
