/**
 * A journey that counts miles, a day or a watch at a time.
 *
 * @import { Overland } from "../client/exploring.js"
 * @import { Table } from "../state/table.js"
 */

import { openCommand } from "../dialogs/command.js";
import { button, card, checkbox, figure, filledIn, labelled, oneOf, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, titled } from "../ui/words.js";
import { trail } from "./trail.js";

const STONES = 8;

/** @param {Table} table @returns {[string, string][]} */
function terrains(table) {
  return Object.keys(table.book.tables.terrain ?? {}).map((name) => [name, titled(name)]);
}

/** @param {Table} table */
export function openOverlandSetup(table) {
  /** @param {HTMLFormElement} form */
  function setOut(form) {
    const { destination, miles, by, terrain, wanderers } = filledIn(form);
    return table.send("start_journey", {
      destination: destination || undefined,
      miles: Number(miles),
      by: by === "watch" ? "watch" : "day",
      terrain,
      table: wanderers || undefined,
    });
  }
  /** @type {[string, string][]} */
  const stretches = [
    ["day", "A day at a time"],
    ["watch", "A watch at a time"],
  ];
  const withMounts = () =>
    openCommand(table, "start_journey", { first: ["destination", "miles", "mounts", "creatures"] });
  openDialog("Plan a journey", (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => setOut(form).then(close) },
      labelled("Destination", h("input", { name: "destination", maxlength: 80, autocomplete: "off", autofocus: true })),
      h(
        ".fields",
        labelled("Miles", h("input", { name: "miles", type: "number", min: 1, required: true })),
        labelled("Travel", select(stretches, { name: "by" })),
        labelled("Terrain", select(terrains(table), { name: "terrain" })),
        labelled("Encounter table", select(oneOf("None", table.all("encounter_table")), { name: "wanderers" })),
      ),
      h(
        ".row",
        submit("Set out"),
        button("With mounts…", () => [close(), withMounts()], { class: "quiet" }),
      ),
    ),
  );
}

/** @param {Table} table @param {Overland} way */
function onward(table, { by, terrain }) {
  /** @param {HTMLFormElement} form */
  function travel(form) {
    const { forced, flying } = filledIn(form);
    return table.send("travel_leg", { forced: Boolean(forced), flying: Boolean(flying) });
  }
  const allowed = table.may("travel_leg");
  return h(
    "form.stack",
    { onsubmit: travel },
    h(
      ".row",
      select(terrains(table), {
        value: terrain,
        "aria-label": "Terrain",
        onchange: ({ value }) => table.send("edit_journey", { terrain: value }),
      }),
      by === "day" && checkbox("Forced march", { name: "forced" }),
      checkbox("Flying", { name: "flying" }),
    ),
    h(
      ".row",
      submit([`Travel a ${by}`, icon("next")], { "aria-disabled": allowed ? null : true, "aria-keyshortcuts": "L" }),
      button(`Rest a ${by}`, () => table.send("travel_leg", { rest: true }), { allowed }),
      endButton(table),
    ),
  );
}

/** @param {Table} table */
function endButton(table) {
  return button("End the journey", () => table.send("end_journey"), { allowed: table.may("end_journey") });
}

/** @param {Table} table */
export function overlandCard(table) {
  const way = table.overland;
  if (!way) return null;
  const { destination, miles_left, miles_done } = way;
  const arrived = way.status === "arrived";
  const title = (arrived ? "Arrived" : "On the road") + (destination ? ` ${arrived ? "at" : "to"} ${destination}` : "");
  if (table.encounter || table.view.meeting || table.view.crawl) {
    return (
      !arrived && h(".journey-aside", icon("map"), h("span.grow", `${title}: ${counted(miles_left, "mile")} to go`))
    );
  }
  /** @param {string} label @param {number} value @param {string} [field] */
  const gauge = (label, value, field) => {
    const save = (/** @type {number} */ number) => table.send("edit_journey", { [String(field)]: number });
    return h("div", h("dt", label), h("dd", figure(label, value, table.gm && Boolean(field) && save)));
  };
  return card(
    "Journey",
    { class: "journey overland" },
    h(
      ".heading",
      h("h2", title),
      h("span.note", `${titled(way.terrain)}, ${counted(way.sight_miles, "mile")} in sight`),
    ),
    trail({
      share: arrived ? 1 : miles_done / Math.max(miles_done + miles_left, 1),
      stones: STONES,
      label: `${counted(miles_done, "mile")} travelled, ${miles_left} to go`,
    }),
    h(
      "dl.stats",
      gauge("Miles left", miles_left, "miles_left"),
      gauge("Done", miles_done),
      gauge(way.by === "day" ? "Days" : "Watches", way.legs_done),
      gauge("Days unrested", way.days_without_rest),
    ),
    way.must_rest && h("p", h("span.badge", "The party must rest after its forced march")),
    table.gm && (arrived ? h(".row.place", endButton(table)) : onward(table, way)),
  );
}
