/**
 * The journey: how far there is to go, supplies, threat, and each role's roll.
 *
 * @import { Journey } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { openCommand } from "../dialogs/command.js";
import { openRoles } from "../dialogs/journey.js";
import { button, card, figure, SMALL } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, titled } from "../ui/words.js";
import { endJourneyButton, journeyAside, journeyTitle } from "./road.js";
import { trail } from "./trail.js";

const MOST_PIPS = 10;
const MOST_STONES = 24;

/** A stone for each leg. @param {Journey} journey */
function road({ legs_done, legs_left, threat }) {
  const legs = Math.max(legs_done + legs_left, 1);
  const label = `${counted(legs_done, "leg")} travelled, ${legs_left} to go`;
  return trail({ share: legs_left ? legs_done / legs : 1, stones: Math.min(legs, MOST_STONES), label, threat });
}

/** @param {Table} table @param {Journey} journey */
function gauges(table, journey) {
  /** @param {"legs_left" | "supplies" | "threat" | "dc"} field @param {boolean} [pips] */
  const gauge = (field, pips = true) =>
    h(
      "div",
      { class: field },
      h("dt", titled(field)),
      h(
        "dd",
        figure(
          titled(field),
          journey[field],
          table.gm && ((number) => table.send("edit_journey", { [field]: number })),
        ),
        pips &&
          h(
            "span.pips",
            Array.from({ length: Math.min(journey[field], MOST_PIPS) }, () => h("i")),
          ),
      ),
    );
  return h("dl.stats.gauges", gauge("legs_left"), gauge("supplies"), gauge("threat"), gauge("dc", false));
}

/** @param {Table} table @param {Journey} journey */
function roles(table, { roles, checks }) {
  return h(
    "ul.roles",
    Object.entries(roles).map(([role, id]) => {
      const { skill, total, success } = checks[role] ?? {};
      const verdict = typeof success === "boolean" && (success ? "success" : "failure");
      return h(
        "li",
        { key: role, class: verdict },
        h("span.eyebrow", role),
        h("strong", table.creature(id)?.name ?? "Nobody"),
        h(
          "span.result",
          skill && `${titled(skill)} `,
          verdict && h("b", [total, verdict].filter((part) => part !== null).join(", ")),
        ),
      );
    }),
  );
}

/** @param {Table} table @param {Journey["troubles"][number]} trouble */
function troubleCard(table, { id, name, text }) {
  return h(
    ".trouble.place",
    { key: id },
    h("p", h("span.badge.secret", "Only you see this"), " ", h("strong", `${name}. `), text),
    h(
      ".row",
      button("Tell the table", () => table.send("settle_trouble", { trouble: id }), SMALL),
      button(
        "Tell it with a cost…",
        () =>
          openCommand(table, "settle_trouble", {
            given: { trouble: id },
            only: ["text", "legs", "threat", "supplies"],
          }),
        SMALL,
      ),
      button("Veto", () => table.send("settle_trouble", { trouble: id, veto: true }), SMALL),
    ),
  );
}

/** @param {Table} table */
export function journeyCard(table) {
  const { journey } = table;
  if (!journey) return null;
  const { legs_left, discount } = journey;
  const arrived = journey.status === "arrived";
  const title = journeyTitle(journey);
  const troubles = journey.troubles.map((trouble) => troubleCard(table, trouble));
  if (table.encounter) return !arrived && journeyAside(title, counted(legs_left, "leg"), troubles);
  return card(
    "Journey",
    { class: "journey" },
    h(".heading", h("h2", title), h("span.note", `${titled(journey.distance)} journey`)),
    road(journey),
    gauges(table, journey),
    !arrived && discount > 0 && h("p.note", `The next leg costs ${counted(discount, "supply", "supplies")} less.`),
    roles(table, journey),
    troubles,
    table.gm &&
      h(
        ".row.place",
        !arrived &&
          button(["Travel a leg", icon("next")], () => table.roll("travel_leg"), {
            class: "primary",
            allowed: table.may("travel_leg"),
            "aria-keyshortcuts": "L",
          }),
        !arrived && button("Change roles", () => openRoles(table)),
        endJourneyButton(table),
      ),
  );
}
