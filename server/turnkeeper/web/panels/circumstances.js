/**
 * What is declared for the next attack or spell only: distance, cover, the off hand and extra damage. Folded away.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { checkbox, labelled, numberOrNothing, oneOf, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string>} */
const COVER = { none: "No cover", half: "Half cover", three_quarters: "Three-quarters cover", total: "Total cover" };

/** @param {Table} table @param {Creature} creature */
export function circumstances(table, creature) {
  const takes = table.argumentsOf("attack");
  if (!("cover" in takes)) return null;
  const {
    distance,
    cover = "",
    off_hand = false,
    extra_damage = "",
    extras = [],
    behind,
    entangle,
    paired = "",
  } = table.declared;
  const light = table.arms(creature).filter(({ properties, range }) => !range && properties?.includes("light"));
  const set = (/** @type {Table["declared"]} */ change) => (table.declared = { ...table.declared, ...change });
  const riders = "extras" in takes ? (table.sheet(creature)?.extra_damage ?? []) : [];
  const said = [
    distance && `${distance} away`,
    COVER[cover],
    off_hand && "Off hand",
    behind && "From behind",
    entangle && "Entangle",
    paired,
    ...extras,
    extra_damage,
  ];
  const summary = said.filter(Boolean).join(" · ");
  return h(
    "details.circumstances",
    h("summary", summary ? h("span.badge", summary) : `${creature.at ? "Cover" : "Distance, cover"} and extra damage`),
    h(
      ".fields.three",
      !creature.at &&
        labelled(
          table.book.tables.feet_per_unit === 1 ? "Distance in feet" : "Distance",
          h("input", {
            type: "number",
            min: 0,
            value: distance ?? "",
            oninput: (field) => set({ distance: numberOrNothing(field.value) }),
          }),
        ),
      labelled(
        "Cover",
        select([["", creature.at ? "As on the map" : "—"], ...Object.entries(COVER)], {
          value: cover,
          onchange: (field) => set({ cover: field.value }),
        }),
      ),
      "paired" in takes &&
        light.length > 0 &&
        labelled(
          "In the other hand",
          select(
            oneOf(
              "Nothing",
              light.map(({ name }) => ({ id: name, name })),
            ),
            { value: paired, onchange: (field) => set({ paired: field.value }) },
          ),
        ),
      "extra_damage" in takes &&
        labelled(
          "Extra damage",
          h("input", {
            value: extra_damage,
            placeholder: "1d6",
            autocapitalize: "off",
            oninput: (field) => set({ extra_damage: field.value }),
          }),
        ),
    ),
    h(
      ".row",
      "off_hand" in takes &&
        checkbox("Off hand", { checked: off_hand, onchange: (box) => set({ off_hand: box.checked }) }),
      "behind" in takes &&
        checkbox("From behind", { checked: behind, onchange: (box) => set({ behind: box.checked }) }),
      "entangle" in takes &&
        table.arms(creature).some(({ properties }) => properties?.includes("entangle")) &&
        checkbox("Entangle", { checked: entangle, onchange: (box) => set({ entangle: box.checked }) }),
      riders.map(({ name, damage }) =>
        checkbox(`${name} (${damage})`, {
          checked: extras.includes(name),
          onchange: (box) => set({ extras: box.checked ? [...extras, name] : extras.filter((each) => each !== name) }),
        }),
      ),
    ),
  );
}
