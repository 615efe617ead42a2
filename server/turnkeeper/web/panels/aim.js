/**
 * What is being aimed, with the creatures to choose from. On a map, their tokens do as well.
 *
 * @import { Table } from "../state/table.js"
 */

import { othersAround } from "../state/aim.js";
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Table} table */
export function aimBar(table) {
  const { aim } = table;
  if (!aim) return null;
  const { title, onSquare, area, most, chosen, friendly } = aim;
  const actor = table.creature(aim.creature);
  const everyone = actor && !onSquare ? [...othersAround(table, actor), actor] : [];
  const likely = everyone.filter(({ side }) => (side === actor?.side) === friendly);
  const howMany = most === 1 ? "Choose whom." : most === Infinity ? "Choose all that it catches." : `Choose ${most}.`;
  return h(
    "section.aim",
    { "aria-label": title },
    h(
      ".row.tight",
      h("p.grow", h("strong", title), " ", h("small", onSquare ? "Pick a square on the map." : howMany)),
      (area || most > 1) && button("Confirm", () => aim.finish(), { class: "primary small" }),
      iconButton("close", "Cancel", () => (table.aim = null), {
        class: "quiet small square",
        "aria-keyshortcuts": "Escape",
      }),
    ),
    !onSquare &&
      h(
        ".chips",
        [...new Set([...likely, ...everyone])].map(({ id, name }) => {
          const times = chosen.filter((each) => each === id).length;
          return button([h("span", name), times > 1 && ` × ${times}`], () => aim.choose(id), {
            key: id,
            "aria-pressed": times > 0,
            "data-repeats": true,
          });
        }),
      ),
  );
}
