/**
 * The events that a seat has been told of, oldest first.
 *
 * @import { GameEvent, News } from "../client/protocol.js"
 */

export class Log {
  /** @type {GameEvent[]} */
  events = [];
  /** Where the next older page ends, or null at the room's beginning. @type {number | null} */
  before = null;

  /** @param {News} news */
  add({ events, fresh, before }) {
    if (fresh) [this.events, this.before] = [[], before];
    for (const event of events) {
      this.events.push(event);
      if (event.type === "undone" || event.type === "redone") this.#mark(event.of, event.type === "undone");
    }
  }

  /** @param {(args: {before: number}) => Promise<{events: GameEvent[], before: number | null}>} history */
  async loadOlder(history) {
    const { before, events } = this;
    if (before === null) return;
    const page = await history({ before });
    if (this.events === events) [this.events, this.before] = [[...page.events, ...events], page.before];
  }

  /** The last few that pass a test, oldest first. @param {number} count @param {(event: GameEvent) => unknown} test */
  latest(count, test) {
    const found = [];
    for (let index = this.events.length - 1; index >= 0 && found.length < count; index--) {
      if (test(this.events[index])) found.unshift(this.events[index]);
    }
    return found;
  }

  /** @param {number} seq @param {boolean} undone */
  #mark(seq, undone) {
    for (let index = this.events.length - 1; index >= 0 && this.events[index].seq >= seq; index--) {
      if (this.events[index].seq === seq) this.events[index].undone = undone;
    }
  }
}

/** @param {GameEvent} event */
export function rollsOf(event) {
  return event.rolls ?? (event.roll ? [event.roll] : []);
}
