/**
 * The party's lights, and how long each has left.
 *
 * @import { Creature } from "../../client/protocol.js"
 * @import { Table } from "../../state/table.js"
 */

import { button, oneOf, progressBar, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { titled } from "../../ui/words.js";

const GUTTERING_MINUTES = 10;

/** The longest-lasting first. @param {Table} table @param {Creature[]} party */
export function burning(table, party) {
  const { lights = {} } = table.book.tables;
  const now = table.view.clock?.seconds ?? 0;
  const all = party.flatMap((bearer) =>
    bearer.conditions
      .filter(({ name }) => Object.hasOwn(lights, name))
      .map(({ name, ends_at }) => {
        const minutes = ends_at === null ? Infinity : Math.ceil((ends_at - now) / 60);
        const left = ends_at === null ? "lit" : `${minutes} min`;
        return { bearer, name, minutes, left, share: minutes / lights[name].minutes };
      }),
  );
  return all.sort((a, b) => b.minutes - a.minutes);
}

/** @param {Table} table @param {Creature[]} party @param {boolean} dark */
export function lightsLeft(table, party, dark) {
  const lit = burning(table, party);
  return h(
    ".lights.place",
    { role: "group", "aria-label": "Light" },
    lit.map(({ bearer, name, minutes, left, share }) =>
      h(
        ".flame",
        { class: minutes <= GUTTERING_MINUTES && "guttering" },
        h("span", `${titled(name)}, `, h("span.note", bearer.name)),
        progressBar(share),
        h("span.figure", left),
        table.controls(bearer) &&
          button("Put out", () => table.send("remove_condition", { targets: [bearer.id], name }), {
            class: "quiet small",
            "aria-label": `Put out ${bearer.name}’s ${name}`,
          }),
      ),
    ),
    !lit.length && dark && h("strong.in-the-dark", "No light is burning."),
  );
}

/** @param {Table} table @param {Creature[]} party */
export function lightMenu(table, party) {
  const offers = party
    .filter((each) => table.controls(each) && each.status === "up")
    .flatMap((bearer) => Object.keys(table.book.tables.lights ?? {}).map((kind) => ({ bearer, kind })));
  const named = offers.map(({ bearer, kind }, index) => ({ id: String(index), name: `${bearer.name}: ${kind}` }));
  return (
    offers.length > 0 &&
    select(oneOf("Light…", named), {
      value: "",
      "aria-label": "Light something",
      onchange: ({ value }) => {
        const { bearer, kind } = offers[Number(value)];
        return table.send("light", { creature: bearer.id, kind });
      },
    })
  );
}
