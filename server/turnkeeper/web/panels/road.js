/**
 * What the cards of both kinds of journey have.
 *
 * @import { Table } from "../state/table.js"
 * @import { Child } from "../ui/dom.js"
 */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {{status: string, destination: string | null}} journey */
export function journeyTitle({ status, destination }) {
  if (status === "arrived") return destination ? `Arrived at ${destination}` : "Arrived";
  return destination ? `On the road to ${destination}` : "On the road";
}

/** A fight needs the room more, so the journey waits behind one line. @param {string} title @param {string} left @param {Child} [more] */
export function journeyAside(title, left, more) {
  return h(".journey-aside", icon("map"), h("span.grow", `${title}: ${left} to go`), more);
}

/** @param {Table} table */
export function endJourneyButton(table) {
  return button("End the journey", () => table.send("end_journey"), { allowed: table.may("end_journey") });
}
