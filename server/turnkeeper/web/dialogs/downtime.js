/**
 * Taking up a downtime activity, paying from a purse, and coming to a settlement.
 *
 * @import { Activity } from "../client/campaign.js"
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { coins, figures, party, upkeep } from "../panels/campaign/party.js";
import {
  checkbox,
  filledIn,
  labelled,
  numberOrNothing,
  oneOf,
  optionsFor,
  select,
  submit,
  ticks,
  withoutBlanks,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted, titled, withTitles } from "../ui/words.js";

/** @param {string} name @param {Record<string, unknown>} [props] */
const input = (name, props) => h("input", { name, maxlength: 60, autocomplete: "off", ...props });

/** The room's own replace the book's of the same name. @param {Table} table @returns {Activity[]} */
function activities(table) {
  const all = [...figures(table).activities, ...table.all("activity")];
  return [...new Map(all.map((each) => [each.name.toLowerCase(), each])).values()];
}

/** @param {Activity["grades"][number]} grade */
function gradeInWords({ target, days, cost }) {
  const check = [days && counted(days, "day"), cost].filter(Boolean).join(" and ");
  return [target && `The checks must add up to ${target}.`, check && `Each takes ${check}.`].filter(Boolean).join(" ");
}

/** @param {Table} table @param {Creature} creature */
export function openProject(table, creature) {
  const offers = table.view.settlement?.offers ?? [];
  const offered = activities(table).filter(
    ({ name, local }) => table.gm || !local || offers.includes(name.toLowerCase()),
  );
  let [activity] = offered;
  let row = "";

  /** @param {HTMLFormElement} form */
  function begin(form) {
    const { grade, subject, skill, price, repeat, target, days, cost } = filledIn(form);
    const words = withoutBlanks({ grade, subject, skill, price, cost });
    const numbers = { target: numberOrNothing(target), days: numberOrNothing(days) };
    const choice = { creature: creature.id, activity: activity.name, repeat: Boolean(repeat) };
    return table.send("start_project", { ...choice, ...words, ...numbers });
  }

  function fields() {
    const { grades, skills } = activity;
    const grade = [row, table.view.settlement?.kind].flatMap((name) => grades.find((each) => each.name === name) ?? []);
    const chosen = grade.at(0) ?? grades.at(0);
    const means = skills.length ? skills : Object.keys(table.book.tables.skills ?? {});
    const lost = !chosen?.target || !chosen.days || !chosen.cost;
    const trained = chosen?.benefit === "skill" || chosen?.benefit === "proficiency";
    return h(
      ".stack",
      { key: activity.name },
      chosen &&
        labelled(
          "Kind",
          select(
            grades.map((each) => [each.name, titled(each.name)]),
            { name: "grade", value: chosen.name, onchange: (field) => (row = field.value) },
          ),
          gradeInWords(chosen),
        ),
      h(
        ".fields",
        labelled(trained ? "What is trained" : "What for", input("subject", { required: trained })),
        labelled("Rolled with", select(oneOf("Their best", withTitles(means)), { name: "skill" })),
        activity.materials_percent > 0 && labelled("Its price", input("price", { placeholder: "15 gp" })),
      ),
      lost &&
        (table.gm
          ? h(
              ".thirds",
              labelled("Target", input("target", { type: "number", min: 1, placeholder: chosen?.target })),
              labelled("Days a check", input("days", { type: "number", min: 1, placeholder: chosen?.days })),
              labelled("Cost a check", input("cost", { placeholder: chosen?.cost })),
            )
          : h("p.note", "The GM will set the terms.")),
    );
  }

  openDialog(`${creature.name}’s downtime`, (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => begin(form).then(close) },
      labelled(
        "Activity",
        select(
          offered.map(({ name }) => [name, titled(name)]),
          { onchange: (field) => (activity = offered.find(({ name }) => name === field.value) ?? activity) },
        ),
        activity.summary,
      ),
      fields(),
      checkbox("Begin again each time that it ends", { name: "repeat" }),
      h(".row", submit("Begin")),
    ),
  );
}

/** @param {Table} table @param {string} id */
export function openPurse(table, id) {
  /** @param {HTMLFormElement} form @param {string | undefined} deed */
  function settle(form, deed) {
    const { amount, reason, to } = filledIn(form);
    const deal = { creatures: [id], amount, reason: reason || undefined };
    if (deed === "set") return table.send("edit_upkeep", { creature: id, purse: amount });
    return deed === "gain" ? table.send("gain_coin", deal) : table.send("pay_coin", { ...deal, to: to || undefined });
  }

  const others = party(table).filter((each) => each.id !== id);
  openDialog(
    `${table.creature(id)?.name}’s purse`,
    (close) => {
      const creature = table.creature(id);
      return h(
        "form.stack",
        { onsubmit: (form, { submitter }) => settle(form, submitter?.dataset.deed).then(close) },
        h("p.figure", creature && coins(upkeep(table, creature).purse ?? 0)),
        labelled("Amount", input("amount", { required: true, autofocus: true, placeholder: "12 gp 5 sp" })),
        h(
          ".fields",
          labelled("For", input("reason")),
          labelled("Paid to", select(oneOf("Someone else", others), { name: "to" })),
        ),
        h(
          ".row",
          submit("Pay", { "data-deed": "pay" }),
          submit("Receive", { "data-deed": "gain", class: "plain" }),
          submit("Set to this", { "data-deed": "set", class: "plain" }),
        ),
      );
    },
    "small",
  );
}

/** @param {Table} table */
export function openSettlement(table) {
  const { settlements } = figures(table);
  const local = activities(table).flatMap(({ name, local }) => (local ? { id: name, name: titled(name) } : []));
  /** @type {Set<string>} */
  const offers = new Set();
  let kind = "town" in settlements ? "town" : Object.keys(settlements)[0];

  /** @param {HTMLFormElement} form */
  function arrive(form) {
    const { name, toll, daily_tax, living } = filledIn(form);
    const words = withoutBlanks({ name, toll, daily_tax });
    return table.send("enter_settlement", {
      kind,
      offers: [...offers],
      living_percent: numberOrNothing(living),
      ...words,
    });
  }

  openDialog("Enter a settlement", (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => arrive(form).then(close) },
      h(
        ".fields",
        labelled("Name", input("name", { autofocus: true })),
        labelled(
          "Size",
          select(optionsFor(withTitles(Object.keys(settlements))), {
            value: kind,
            onchange: (field) => (kind = field.value),
          }),
        ),
      ),
      h(
        ".thirds",
        labelled("Toll", input("toll", { placeholder: settlements[kind].toll })),
        labelled("Daily tax", input("daily_tax", { placeholder: "None" })),
        labelled("Prices, %", input("living", { type: "number", min: 0, placeholder: "Usual" })),
      ),
      ticks("It also has", local, offers),
      h(".row", submit("Enter")),
    ),
  );
}
