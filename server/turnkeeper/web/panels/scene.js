/**
 * The card of the scene that is open or being prepared.
 *
 * @import { ArgsOf, Scene } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { bringIntoPlay, openMapSize } from "../dialogs/scenes.js";
import { button, card, iconButton, labelled, optionsFor, select, SMALL } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { withTitles } from "../ui/words.js";
import { addCreatures } from "./add-creatures.js";

/** @param {Table} table @param {Scene} scene */
function contents(table, scene) {
  const { id } = scene;
  const edit = (/** @type {Omit<ArgsOf<"edit_scene">, "scene">} */ change) =>
    table.send("edit_scene", { scene: id, ...change });
  const lights = withTitles(table.choicesOf("edit_scene", "light"));
  return [
    labelled(
      "Notes, for you alone",
      h("textarea", { rows: 3, maxlength: 8000, value: scene.notes, onchange: ({ value }) => edit({ notes: value }) }),
    ),
    h(
      ".chips",
      { role: "group", "aria-label": "Its creatures" },
      table
        .creaturesOf(id)
        .map((each) => button(h("span", each.name), () => (table.picked = each.id), { key: each.id })),
    ),
    addCreatures({ table, scene: id }),
    h(
      ".row.place.ends-level",
      labelled(
        "Name",
        h("input", { value: scene.name, maxlength: 80, onchange: ({ value }) => value && edit({ name: value }) }),
      ),
      labelled(
        "Light",
        select(optionsFor(lights), {
          value: scene.light,
          onchange: ({ value }) => edit({ light: /** @type {Scene["light"]} */ (value) }),
        }),
      ),
      table.has("set_map") && button(table.map ? "Map size" : "Add a map", () => openMapSize(table, scene)),
      button("Remove the scene", () => table.send("remove_scene", { scene: id }), { class: "quiet" }),
    ),
  ];
}

/** The scene that is being prepared. It comes first, so that the GM cannot take it for the one in play. @param {Table} table */
export function preparedScene(table) {
  const { scene } = table;
  if (!table.preparing || !scene) return null;
  return card(
    "Scene",
    { key: scene.id, class: "scene prepared" },
    h(
      ".row.place",
      h("h2.grow", scene.name, " ", h("span.badge.secret", "Not in play")),
      button("Open the scene", () => bringIntoPlay(table, scene.id), { class: "primary" }),
      iconButton("close", "Back to the table", () => table.prepare(null)),
    ),
    contents(table, scene),
  );
}

/** @param {Table} table */
export function sceneInPlay(table) {
  const { scene } = table;
  if (!scene || table.preparing) return null;
  if (!table.gm) return !table.map && h("p.note", `Scene: ${scene.name}`);
  return card(
    "Scene",
    { key: scene.id, class: "scene" },
    h(
      ".row.place",
      h("h2.grow", scene.name),
      button("Put it away", () => table.send("close_scene"), SMALL),
    ),
    contents(table, scene),
  );
}
