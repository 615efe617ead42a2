/**
 * Gets the attention of someone who is not looking: the tab's title, a buzz, and words for a screen reader.
 *
 * @import { GameEvent } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { isForMe } from "../panels/prompts.js";
import { behindDialogs } from "../ui/dialog.js";
import { component, h } from "../ui/dom.js";

const MOST_READ_OUT = 8;

class Signals extends HTMLElement {
  /** What the log held on arrival is not news. @type {number | undefined} */
  #arrivedAt;
  #call = "";
  /** @type {WeakMap<GameEvent, number>} */
  #keys = new WeakMap();
  #count = 0;

  /** @param {Table} table */
  view(table) {
    const arrivedAt = (this.#arrivedAt ??= table.line.seq);
    const asked = table.prompts.find((prompt) => isForMe(table, prompt));
    const call = asked?.id ?? (table.myTurn ? `turn ${table.encounter?.turn}` : "");
    if (call && call !== this.#call && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
    this.#call = call;
    behindDialogs.notice = asked ? "The table is waiting for your answer. Close this to give it." : "";
    const title = [asked ? "Your answer" : table.myTurn && "Your turn", table.room.name, "Turnkeeper"];
    document.title = title.filter(Boolean).join(" · ");
    const news = table.log.events.slice(-MOST_READ_OUT).filter((event) => event.seq > arrivedAt);
    return h(
      ".unseen",
      h("div", { "aria-live": "assertive" }, asked?.text ?? (table.myTurn && "It is your turn.")),
      h(
        "div",
        { "aria-live": "polite", "aria-relevant": "additions" },
        news.map((event) => h("p", { key: this.#keyOf(event) }, event.text)),
      ),
    );
  }

  /** @param {GameEvent} event */
  #keyOf(event) {
    if (!this.#keys.has(event)) this.#keys.set(event, ++this.#count);
    return this.#keys.get(event);
  }
}

export const signals = component("tk-signals", Signals);
