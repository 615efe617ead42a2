/**
 * Downtime: the settlement, each character's purse and lifestyle, and a progress bar for each phase of a project.
 *
 * @import { Project } from "../../client/campaign.js"
 * @import { Creature } from "../../client/protocol.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import { openProject, openPurse, openSettlement } from "../../dialogs/downtime.js";
import { button, card, filledIn, progressBar, QUIET, select, SMALL, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { counted, titled } from "../../ui/words.js";
import { coins, figures, party, upkeep } from "./party.js";

const STATES = { needs_terms: "Needs the GM’s terms", active: "", aside: "Put aside", done: "Done", failed: "Failed" };

/** @param {Table} table @param {Creature} creature @returns {Project[]} */
function projectsOf(table, creature) {
  return table.all("project").filter((each) => each.creature === creature.id);
}

/** @param {Project} project */
function bars({ name: whole, phases }) {
  return phases.map(({ name, progress, target }) =>
    h(
      ".stint",
      phases.length > 1 && h("span.note", titled(name)),
      progressBar(target ? progress / target : 0, {
        role: "progressbar",
        "aria-label": phases.length > 1 ? `${whole}, ${name}` : whole,
        "aria-valuenow": Math.min(progress, target ?? 0),
        "aria-valuemax": target ?? 100,
      }),
      h("span.figure", `${Math.min(progress, target ?? progress)}/${target ?? "?"}`),
    ),
  );
}

/** @param {Project} project */
function terms({ phases, phase, days_banked, repeat, reward, drain }) {
  const { skill, days, cost } = phases[phase];
  if (days === null || cost === null) return null;
  const parts = [
    `${titled(skill)} every ${days === 1 ? "day" : `${days} days`}${cost ? `, for ${coins(cost)}` : ""}.`,
    days - days_banked > 1 && `Next check in ${counted(days - days_banked, "day")}.`,
    drain > 0 && `Rivals take ${drain} a day.`,
    reward > 0 && `Pays ${coins(reward)}.`,
    repeat && "Repeats.",
  ];
  return h("p.note", parts.filter(Boolean).join(" "));
}

/** @param {Table} table @param {Project} project */
function complication(table, { id, complications, mishaps }) {
  if (!complications) return null;
  const waiting = counted(complications, "complication");
  if (!table.gm) return h("p.note", `${waiting} for the GM to tell.`);
  const given = { project: id };
  const only = ["text", "progress", "cost", "delay"];
  return h(
    ".trouble.place",
    h("p", h("strong", `${waiting}. `), mishaps),
    h(
      ".row",
      button("Tell it…", () => openCommand(table, "settle_complication", { given, only }), SMALL),
      button("Let it pass", () => table.send("settle_complication", given), SMALL),
    ),
  );
}

/** @param {Table} table @param {Project} project */
function openTerms(table, { id, phases, phase, repeat, reward, drain }) {
  const { skill, progress, target, days, cost } = phases[phase];
  const own = { skill, repeat };
  const gms = { target, days, cost: cost === null ? null : coins(cost), reward: coins(reward), progress, drain };
  const current = table.gm ? { ...gms, ...own } : own;
  openCommand(table, "edit_project", { given: { project: id }, current, only: Object.keys(current), title: "Terms" });
}

/** @param {Table} table @param {Project} project */
function projectTools(table, project) {
  const { id, status } = project;
  const end = () => table.send("end_project", { project: id });
  if (status === "done" || status === "failed") return button("Put away", end, QUIET);
  const active = status === "aside";
  return [
    button("Terms", () => openTerms(table, project), table.gm && status === "needs_terms" ? SMALL : QUIET),
    button(active ? "Take up" : "Put aside", () => table.send("edit_project", { project: id, active }), QUIET),
    table.gm && button("Complicate", () => table.send("add_complication", { project: id }), QUIET),
    button("Give up", end, QUIET),
  ];
}

/** @param {Table} table @param {Project} project @param {boolean} own */
function projectItem(table, project, own) {
  const { id, activity, grade, subject, status } = project;
  return h(
    ".project.place",
    { key: id, class: status },
    h(
      ".row",
      h("strong", titled(activity)),
      h("span", [subject, grade].filter(Boolean).join(", ")),
      STATES[status] && h("span.badge", STATES[status]),
    ),
    bars(project),
    own && status === "active" && terms(project),
    complication(table, project),
    own && h(".row.project-tools", projectTools(table, project)),
  );
}

/** @param {Table} table @param {Creature} creature */
function ledger(table, creature) {
  const { id, name } = creature;
  const { lifestyles, usual_lifestyle } = figures(table);
  const { purse = 0, lifestyle } = upkeep(table, creature);
  const own = table.controls(creature);
  const owing = purse < 0 && "owing";
  return h(
    "li",
    { key: id },
    h(
      ".heading",
      h("h3", name),
      own
        ? button(coins(purse), () => openPurse(table, id), {
            class: ["small purse", owing],
            "aria-label": `${name}’s purse: ${coins(purse)}`,
          })
        : h("span.purse", { class: owing }, coins(purse)),
    ),
    projectsOf(table, creature).map((project) => projectItem(table, project, own)),
    own &&
      h(
        ".row.tight.place",
        select(
          Object.entries(lifestyles).map(([each, cost]) => [each, `${titled(each)}: ${cost} a day`]),
          {
            "aria-label": `${name}’s lifestyle`,
            value: lifestyle ?? usual_lifestyle,
            onchange: (field) => table.send("edit_upkeep", { creature: id, lifestyle: field.value }),
          },
        ),
        button("Activity…", () => openProject(table, creature), { "aria-label": `Activity for ${name}` }),
      ),
  );
}

/** @param {Table} table */
function place(table) {
  const { settlement } = table.view;
  return settlement ? `In ${settlement.name ?? "a settlement"}` : "Downtime";
}

/** @param {Table} table */
function passing(table) {
  const pass = (/** @type {number} */ days) => table.roll("pass_downtime", { days });
  return h(
    "form.row.pass-days",
    { onsubmit: (form) => pass(Number(filledIn(form).days)) },
    button("Pass a week", () => pass(7), { class: "primary", allowed: table.may("pass_downtime") }),
    h("input", { name: "days", type: "number", min: 1, max: 90, initial: 1, required: true, "aria-label": "Days" }),
    submit("Pass days", { class: "plain" }),
    h("span.grow"),
    button("Invent an activity", () => openCommand(table, "add_activity"), QUIET),
  );
}

/** @param {Table} table */
export function downtimePage(table) {
  const { settlement } = table.view;
  const prices = settlement && [
    titled(settlement.kind),
    settlement.living_percent !== 100 && `living costs ${settlement.living_percent}%`,
    settlement.daily_tax > 0 && `a tax of ${coins(settlement.daily_tax)} a day`,
  ];
  return [
    h(
      ".heading.place",
      h(
        ".grow",
        h("h2", place(table)),
        h("p.note", [...(prices ?? []), table.view.clock?.text].filter(Boolean).join(" · ")),
      ),
      table.gm &&
        (settlement
          ? button("Leave", () => table.send("leave_settlement"), SMALL)
          : button("Enter a settlement", () => openSettlement(table), SMALL)),
    ),
    table.gm && passing(table),
    h(
      "ul.ledgers",
      party(table).map((each) => ledger(table, each)),
    ),
  ];
}

/** For the shared screen, while the party is in a settlement. @param {Table} table */
export function downtimeBoard(table) {
  const busy = table.view.settlement ? party(table).filter((each) => projectsOf(table, each).length) : [];
  const ledgers = busy.map((each) => ledger(table, each));
  return busy.length > 0 && card("Downtime", { class: "campaign" }, h("h2", place(table)), h("ul.ledgers", ledgers));
}
