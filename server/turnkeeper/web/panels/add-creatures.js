/**
 * Adds "4 goblins" from the bestiary, or anything by its name alone.
 *
 * @import { BestiaryPage } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { openBestiary } from "../dialogs/bestiary.js";
import { button, checkbox, iconButton, submit } from "../ui/controls.js";
import { component, h } from "../ui/dom.js";

/** @param {string} text */
function nameAlone(text) {
  const [, count = "1", name] = /^(?:(\d{1,3})\s*x?\s+)?(.*)$/i.exec(text.trim()) ?? [];
  return { name, count: Number(count) };
}

/** @param {number} count @param {string} name */
function times(count, name) {
  return count > 1 ? `${count} × ${name}` : name;
}

class AddCreatures extends HTMLElement {
  #text = "";
  #hidden = false;
  /** The scene that they are for, if not for the table as it is. @type {string | undefined} */
  #scene;
  /** @type {BestiaryPage | null} */
  #found = null;

  /** @param {Table} table @param {string} text @returns {Promise<BestiaryPage>} */
  #search(table, text) {
    return table.line.query("bestiary", { text, limit: 4 });
  }

  /** @param {Table} table @param {string} text */
  async #suggest(table, text) {
    this.#text = text;
    const found = text.trim() ? await this.#search(table, text) : null;
    if (text === this.#text) this.#found = found;
  }

  /** @param {Table} table @param {object} what */
  async #add(table, what) {
    const text = this.#text;
    await table.send("add_creature", {
      ...what,
      hidden: this.#hidden,
      join: Boolean(table.encounter),
      scene: this.#scene,
    });
    if (text === this.#text) [this.#text, this.#found] = ["", null];
  }

  /** Asks again, since Enter can come before the suggestions for the last letters do. @param {Table} table */
  async #addTheFirst(table) {
    const text = this.#text;
    const { count, entries } = await this.#search(table, text);
    await this.#add(table, entries.length ? { bestiary: entries[0].id, count } : nameAlone(text));
  }

  /** @param {Table} table @param {BestiaryPage} found */
  #suggestions(table, { count, entries }) {
    const plain = nameAlone(this.#text);
    return h(
      ".suggestions",
      { role: "group", "aria-label": "Suggestions" },
      entries.map(({ id, name, hp, ac }) =>
        button(
          [h("strong", times(count, name)), h("small", `${hp} HP · AC ${ac}`)],
          () => this.#add(table, { bestiary: id, count }),
          { key: id, class: "quiet" },
        ),
      ),
      button(
        [h("span", times(plain.count, `“${plain.name}”`)), h("small", "by name alone")],
        () => this.#add(table, plain),
        { class: "quiet" },
      ),
    );
  }

  /** @param {{table: Table, scene?: string}} input */
  view({ table, scene }) {
    this.#scene = scene;
    return (
      table.gm &&
      h(
        "form.add-creatures",
        { "aria-label": scene ? "Add to the scene" : "Add creatures", onsubmit: () => this.#addTheFirst(table) },
        h(
          ".row.tight",
          h("input", {
            value: this.#text,
            required: true,
            pattern: ".*\\S.*",
            maxlength: 80,
            autocomplete: "off",
            placeholder: "4 goblins",
            "aria-label": scene ? "Creatures for this scene" : "Creatures to add",
            "aria-keyshortcuts": scene ? null : "B",
            oninput: (field) => this.#suggest(table, field.value),
          }),
          checkbox("Hidden", { checked: this.#hidden, onchange: (box) => (this.#hidden = box.checked) }),
          submit(scene ? "Add to the scene" : "Add", scene ? { class: "plain" } : {}),
          !scene && iconButton("book", "Bestiary", () => openBestiary(table)),
        ),
        this.#found && this.#suggestions(table, this.#found),
      )
    );
  }
}

export const addCreatures = component("tk-add-creatures", AddCreatures);

/** @param {Table} table */
export function addToTheTable(table) {
  return addCreatures({ table });
}
