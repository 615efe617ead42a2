/**
 * Which page this tab is on, read from its address:
 *
 *   /                      the front page
 *   /join/CODE             take a seat, or go back to the player's seat that this browser has
 *   /join/CODE#seat=TOKEN  a private link
 *   /watch/CODE            the shared screen
 *   /room/CODE/SEAT        a seat that this browser holds
 *
 * @import { Opening } from "../client/protocol.js"
 */

import { closeDialogs } from "../ui/dialog.js";
import { redraw } from "../ui/dom.js";
import { savedSeats } from "./storage.js";
import { Visit } from "./visit.js";

export const route = {
  /** The room that the address names. */
  room: "",
  /** @type {Visit | null} */
  visit: null,
};

/** @param {{room: string, seat: string}} seat */
export function addressOf({ room, seat }) {
  return `/room/${room}/${seat}`;
}

/** A code from whatever was typed or pasted, a whole link included. @param {string} text */
export function readCode(text) {
  return (/\/(?:join|watch|room)\/([^/#?]+)/.exec(text)?.[1] ?? text).replace(/%20|[\s-]/g, "").toUpperCase();
}

/** @param {string} room @returns {Opening | undefined} */
function openingFor(room) {
  const [, page, , seat] = location.pathname.split("/");
  const role = page === "watch" ? "spectator" : "player";
  const saved = savedSeats().find(
    (each) => each.room === room && (page === "room" ? each.seat === seat : each.role === role),
  );
  const token = new URLSearchParams(location.hash.slice(1)).get("seat") ?? saved?.token;
  if (token) return { type: "resume", room, token };
  return page === "watch" ? { type: "join", room, name: "Shared screen", role } : undefined;
}

/** @param {Visit | null} visit */
function show(visit) {
  route.visit?.connection.close();
  route.visit = visit;
  closeDialogs();
  redraw();
}

export function followAddress() {
  route.room = location.pathname === "/" ? "" : readCode(location.pathname);
  const opening = route.room ? openingFor(route.room) : undefined;
  const visit = opening ? new Visit(opening) : null;
  show(visit);
  // This also takes a private link's token out of the address bar. A refusal is shown by the room's page.
  visit?.connection.ready().then(
    (seat) => history.replaceState(null, "", addressOf(seat)),
    () => {},
  );
}

/**
 * Host, join or restore, staying on the form until the server has said yes.
 * @param {Opening} opening @param {Uint8Array} [file] @param {(connection: Visit["connection"]) => void} [watch]
 */
export async function enter(opening, file, watch) {
  const visit = new Visit(opening, file);
  watch?.(visit.connection);
  const seat = await visit.connection.ready();
  history[route.room ? "replaceState" : "pushState"](null, "", addressOf(seat));
  route.room = seat.room;
  show(visit);
}
