/**
 * For a player without a character: take a free one, or make one.
 *
 * @import { Creature } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { openBestiary } from "../dialogs/bestiary.js";
import { openNewCharacter } from "../dialogs/character.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Table} table @param {Creature} creature */
function offer(table, creature) {
  const sheet = table.sheet(creature);
  const attacks = table
    .arms(creature)
    .map(({ name }) => name)
    .join(", ");
  return button(
    [
      h("strong", creature.name),
      h(
        "span",
        `${[`Level ${sheet?.level}`, sheet?.calling].filter(Boolean).join(" ")} · ${creature.max_hp} HP · AC ${creature.ac}`,
      ),
      h("small", attacks),
    ],
    () => table.send("claim", { creature: creature.id }),
    { key: creature.id, class: "choice" },
  );
}

/** @param {Table} table */
export function characterPicker(table) {
  if (table.gm || table.mine.some(({ status }) => status !== "dead")) return null;
  const free = table.creatures.filter(({ pc, owner, status }) => pc && !owner && status !== "dead");
  return card(
    "Choose a character",
    {},
    h("h2", "Who will you play?"),
    h(
      ".choices.place",
      free.map((creature) => offer(table, creature)),
    ),
    h(
      ".row",
      button("Make my own", () => openNewCharacter(table), { class: !free.length && "primary" }),
      !free.length && button("Take a ready-made one", () => openBestiary(table)),
    ),
  );
}
