/**
 * What a GM starts things with.
 *
 * @import { Table } from "../state/table.js"
 */

import { openCheck } from "../dialogs/check.js";
import { openCommand } from "../dialogs/command.js";
import { openJourneySetup } from "../dialogs/journey.js";
import { openOverlandSetup } from "../dialogs/overland.js";
import { openScenes } from "../dialogs/scenes.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openCrawlSetup } from "./crawl/index.js";
import { rulingBar } from "./ruling.js";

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
        table.has("add_scene") && button([icon("frame"), "Scenes"], () => openScenes(table)),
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
