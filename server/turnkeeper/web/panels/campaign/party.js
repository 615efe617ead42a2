/**
 * What the panels of life between fights all read: the book's figures, the party, and sums of money.
 *
 * @import { Figures, Upkeep } from "../../client/campaign.js"
 * @import { Creature } from "../../client/protocol.js"
 * @import { Table } from "../../state/table.js"
 */

import { counted } from "../../ui/words.js";

/** @param {Table} table @returns {Figures} */
export function figures(table) {
  return Reflect.get(table.book.tables, "campaign");
}

/** The seat's own come first. @param {Table} table */
export function party(table) {
  const own = (/** @type {Creature} */ { owner }) => Number(owner === table.you.seat);
  return table.party.filter((each) => !each.hidden && table.sheet(each)).sort((a, b) => own(b) - own(a));
}

/** @param {Table} table @param {Creature} creature @returns {Upkeep} */
export function upkeep(table, creature) {
  return table.view[`upkeep/${creature.id}`] ?? {};
}

/** @param {number} copper @returns {string} */
export function coins(copper) {
  if (copper < 0) return `Owes ${coins(-copper)}`;
  const counts = { gp: Math.floor(copper / 100), sp: Math.floor(copper / 10) % 10, cp: copper % 10 };
  const parts = Object.entries(counts).filter(([, count]) => count);
  return parts.map(([coin, count]) => `${count.toLocaleString("en")} ${coin}`).join(" ") || "0 gp";
}

/** @param {number} minutes */
export function span(minutes) {
  if (minutes % 1440 === 0) return counted(minutes / 1440, "day");
  return minutes % 60 === 0 ? counted(minutes / 60, "hour") : counted(minutes, "minute");
}
