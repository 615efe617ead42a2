/**
 * The people whom the party deals with: their attitudes, and the goals that it has found out.
 *
 * @import { Npc } from "../../client/campaign.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import { button, QUIET, segments, SMALL } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { titled } from "../../ui/words.js";
import { figures, span } from "./party.js";

const FIELDS = ["name", "goal", "note", "hidden", "guarded"];
/** @type {NonNullable<Npc["attitude"]>[]} */
const ATTITUDES = ["hostile", "neutral", "friendly"];

/** @param {Table} table @param {Npc} npc */
function gmsTools(table, { id, name, goal, goal_known, hidden, guarded, note }) {
  const given = { npc: id };
  const current = { name, goal, note, hidden, guarded };
  /** @param {string} title @param {string} aim */
  const check = (title, aim) => {
    const options = { given: { ...given, aim }, only: ["creature", "skill", "dc"], title: `${title}: ${name}` };
    return button(`${title}…`, () => openCommand(table, "converse", options), SMALL);
  };
  return [
    note && h("p.note", note),
    h(
      ".row",
      button(`Talk, ${span(figures(table).minutes.conversation)}`, () => table.send("converse", given), SMALL),
      check("Win over", "win_over"),
      goal &&
        !goal_known && [
          check("Read", "learn_goal"),
          button("Reveal the goal", () => table.send("edit_npc", { ...given, goal_known: true }), QUIET),
        ],
      button("Change", () => openCommand(table, "edit_npc", { given, current, only: FIELDS }), QUIET),
      button("Remove", () => table.send("remove_npc", given), QUIET),
    ),
  ];
}

/** @param {Table} table @param {Npc} npc */
function npcItem(table, npc) {
  const { id, name, attitude, goal, goal_known, hidden, guarded } = npc;
  return h(
    "li",
    { key: id },
    h(
      ".row",
      h("strong", name),
      hidden && h("span.badge.secret", "Not met"),
      guarded && h("span.badge.secret", "Attitude hidden"),
      h("span.grow"),
      table.gm
        ? segments(
            `${name}’s attitude`,
            ATTITUDES.map((each) => [each, titled(each)]),
            attitude ?? "",
            (chosen) => table.send("edit_npc", { npc: id, attitude: chosen }),
          )
        : attitude && h("span.badge", { class: attitude }, titled(attitude)),
    ),
    goal && h("p", goal_known === false ? h("span.badge.secret", "Secret goal") : h("span.note", "Goal:"), " ", goal),
    table.gm && gmsTools(table, npc),
  );
}

/** @param {Table} table */
export function npcsPage(table) {
  /** @type {Npc[]} */
  const npcs = table.all("npc").sort((a, b) => a.name.localeCompare(b.name));
  const add = () => openCommand(table, "add_npc", { given: {}, only: FIELDS, title: "Add an NPC" });
  return [
    npcs.length > 0
      ? h(
          "ul.notes",
          npcs.map((npc) => npcItem(table, npc)),
        )
      : h("p.note", "An NPC starts neutral, and a goal stays secret until the party finds it out."),
    table.gm && h(".row", button("Add an NPC", add, { class: "primary" })),
  ];
}
