/**
 * Meeting creatures: the GM's encounter tables, and the surprise, reaction, talk and pursuit that follow.
 *
 * @import { EncounterTable, Meeting } from "../../client/exploring.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import { openEncounterTable } from "../../dialogs/encounter-table.js";
import { button, card, oneOf, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { listed, titled } from "../../ui/words.js";

const STAGES = { facing: "An encounter", talk: "Face to face", pursuit: "A chase", fight: "A fight" };
const SURPRISED = { nobody: "Nobody", party: "The party", others: "They are" };

/** @param {Table} table */
function reaction(table) {
  const roll = (/** @type {string | undefined} */ speaker) => table.send("roll_reaction", { speaker });
  const party = table.creatures.filter(({ side, status }) => side === "party" && status === "up");
  return [
    button([icon("die"), "Roll their reaction"], () => roll(undefined)),
    table.takes("roll_reaction", "speaker") &&
      select(oneOf("…with a speaker", party), {
        value: "",
        "aria-label": "Roll their reaction to a speaker",
        onchange: ({ value }) => roll(value),
      }),
  ];
}

/** @param {Table} table @param {Meeting} meeting */
function choices(table, meeting) {
  const chased = meeting.stage === "pursuit";
  const ruses = chased && meeting.unit === "feet" ? Object.entries(table.book.tables.ruses ?? {}) : [];
  const party = table.creatures.filter(({ side, status }) => side === "party" && status !== "dead").map(({ id }) => id);
  const surprised = { nobody: [], party, others: meeting.creatures }[meeting.surprised];
  const fight = () =>
    table.send("start_encounter", {
      creatures: [...new Set([...party, ...meeting.creatures])],
      surprised: meeting.stage === "facing" ? surprised : [],
    });
  return [
    ruses.length > 0 &&
      h(
        ".choices.place",
        { role: "group", "aria-label": "Ruses" },
        ruses.map(([ruse, text]) =>
          button(text, () => table.send("flee", { ruse }), { class: "choice", allowed: table.may("flee") }),
        ),
      ),
    h(
      ".row.place",
      table.gm && button([icon("sword"), "Fight"], fight, { class: "primary", allowed: table.may("start_encounter") }),
      table.gm && !chased && reaction(table),
      !ruses.length &&
        button(chased ? "Keep running" : "Run", () => table.send("flee"), { allowed: table.may("flee") }),
      table.gm && button("They part", () => table.send("end_meeting"), { allowed: table.may("end_meeting") }),
    ),
  ];
}

/** @param {Table} table */
export function meetingCard(table) {
  const { meeting } = table.view;
  if (!meeting || table.encounter || !table.has("end_meeting")) return null;
  const names = meeting.creatures.flatMap((id) => table.creature(id)?.name ?? []);
  /** @param {string} label @param {string} value @param {string} [kind] */
  const fact = (label, value, kind) => h("div", { class: kind }, h("dt", label), h("dd", value));
  return card(
    "Meeting",
    { class: "meeting" },
    h("div", h("h2", STAGES[meeting.stage]), h("p", listed(names))),
    h(
      "dl.stats",
      fact(meeting.stage === "pursuit" ? "Lead" : "Distance", `${meeting.distance} ${meeting.unit}`),
      fact("Surprised", SURPRISED[meeting.surprised]),
      meeting.first && fact("First", meeting.first === "party" ? "The party" : "They are"),
      meeting.reaction && fact("Reaction (secret)", titled(meeting.reaction), "secret"),
    ),
    table.you.role !== "spectator" && choices(table, meeting),
  );
}

/** @param {Table} table @param {EncounterTable} each */
function encounterTable(table, each) {
  const { id, name, roll, rows } = each;
  const { crawl } = table.view;
  const current = crawl ?? table.overland;
  const small = { class: "quiet small" };
  return h(
    "li",
    { key: id, "aria-label": name },
    h(".who", h("strong", name), h("span.note", roll), current?.table === id && h("span.badge", "In use")),
    h(
      ".row",
      button("Roll on it", () => table.send("start_meeting", { table: id }), {
        class: "small",
        allowed: table.may("start_meeting"),
      }),
      current &&
        current.table !== id &&
        button("Use here", () => table.send(crawl ? "edit_crawl" : "edit_journey", { table: id }), small),
      button("Edit", () => openEncounterTable(table, each), small),
    ),
    h(
      "p.note",
      rows
        .map(({ low, high, count = "1", name }) => `${low === high ? low : `${low}–${high}`}: ${count} ${name}`)
        .join(" · "),
    ),
  );
}

/** @param {Table} table */
export function encountersPage(table) {
  const tables = table.all("encounter_table");
  const meet = () =>
    openCommand(table, "start_meeting", {
      title: "The party meets…",
      given: {},
      only: ["bestiary", "surprised", "distance", "creatures"],
      verb: "They meet",
    });
  return [
    h(
      ".row",
      button("Meet something…", meet, { class: "small" }),
      button("+ Encounter table", () => openEncounterTable(table), { class: "small" }),
    ),
    !tables.length && h("p.note", "When something wanders by, the table in use says what it is."),
    h(
      "ul.features",
      tables.map((each) => encounterTable(table, each)),
    ),
  ];
}
