/**
 * What this browser remembers: its seats and its preferences.
 *
 * @typedef {{room: string, seat: string, token: string, role: string, name: string, title: string}} SavedSeat
 */

/** For a browser that forbids storage, where it all lasts until the page is closed. @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(`turnkeeper.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`turnkeeper.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** The latest first. @returns {SavedSeat[]} */
export function savedSeats() {
  return recall("seats", []);
}

/** @param {{room: string, seat: string}} one */
function otherSeats({ room, seat }) {
  return savedSeats().filter((each) => each.room !== room || each.seat !== seat);
}

/** @param {SavedSeat} seat */
export function saveSeat(seat) {
  remember("seats", [seat, ...otherSeats(seat)]);
}

/** @param {{room: string, seat: string}} seat */
export function forgetSeat(seat) {
  remember("seats", otherSeats(seat));
}
