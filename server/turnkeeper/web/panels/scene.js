/**
 * The GM's scenes: the list of them, and the card of the one that is open or being prepared.
 *
 * @import { ArgsOf, Scene } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, card, checkbox, filledIn, iconButton, labelled, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, titled } from "../ui/words.js";
import { addCreatures } from "./add-creatures.js";

const SMALL = { class: "small" };

/** @param {Table} table @param {string} scene */
async function open(table, scene) {
  await table.send("open_scene", { scene });
  table.prepare(null);
}

/** @param {Table} table @param {Scene} [scene] Without one, the open scene or a new one. */
function openMapSize(table, scene) {
  const old = scene && table.view[`map/${scene.id}`];
  /** @param {string} name @param {number} initial */
  const side = (name, initial) => {
    const { minimum: min, maximum: max } = table.argumentsOf("set_map")[name];
    return labelled(titled(name), h("input", { name, type: "number", min, max, initial, required: true }));
  };

  /** @param {HTMLFormElement} form */
  async function make(form) {
    const { width, height, fog } = filledIn(form);
    await table.send("set_map", { scene: scene?.id, width: Number(width), height: Number(height), fog: Boolean(fog) });
    table.showMap();
  }

  openDialog(
    old ? "The map’s size" : "A new map",
    (close) =>
      h(
        "form.stack",
        { onsubmit: (form) => make(form).then(close) },
        h(".fields", side("width", old?.width ?? 20), side("height", old?.height ?? 12)),
        checkbox(old ? "New squares start under fog" : "Start under fog", { name: "fog" }),
        h(
          ".row",
          submit(old ? "Resize" : "Make the map"),
          old && button("Remove the map", () => table.send("remove_map", { scene: scene.id }).then(close)),
        ),
      ),
    "small",
  );
}

/** @param {Table} table */
function openScenes(table) {
  /** @param {HTMLFormElement} form */
  async function add(form) {
    table.prepare((await table.send("add_scene", { name: filledIn(form).name })).id);
  }

  openDialog("Scenes", (close) => {
    const now = table.view.stage?.scene;
    const row = (/** @type {Scene} */ { id, name }) => {
      const map = table.view[`map/${id}`];
      const facts = [counted(table.creaturesOf(id).length, "creature"), map && `a map of ${map.width} × ${map.height}`];
      return h(
        "li.row",
        { key: id },
        h("p.grow", h("strong", name), " ", h("small", facts.filter(Boolean).join(" · "))),
        id === now
          ? h("span.badge", "In play")
          : [
              button("Prepare", () => [table.prepare(id), close()], { ...SMALL, "aria-label": `Prepare ${name}` }),
              button("Open", () => open(table, id).then(close), { ...SMALL, "aria-label": `Open ${name}` }),
            ],
      );
    };
    return [
      h("p.note", "Players learn nothing of a scene, its map or its creatures until you open it."),
      h("ul.people", table.all("scene").map(row)),
      h(
        "form.row.tight.ends-level",
        { onsubmit: (form) => add(form).then(close) },
        labelled("A new scene", h("input", { name: "name", required: true, maxlength: 80, autocomplete: "off" })),
        submit("Prepare it"),
      ),
      table.has("set_map") &&
        !now &&
        h(
          ".row",
          button([icon("map"), "Just a map, now"], () => [close(), table.prepare(null), openMapSize(table)]),
        ),
    ];
  });
}

/** @param {Table} table */
export function scenesButton(table) {
  return table.has("add_scene") && button([icon("frame"), "Scenes"], () => openScenes(table));
}

/** @param {Table} table @param {Scene} scene */
function contents(table, scene) {
  const { id } = scene;
  const edit = (/** @type {Omit<ArgsOf<"edit_scene">, "scene">} */ change) =>
    table.send("edit_scene", { scene: id, ...change });
  const lights = table.kindsOf(table.argumentsOf("edit_scene").light)[0].enum ?? [];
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
        select(
          lights.map((light) => [String(light), titled(String(light))]),
          { value: scene.light, onchange: ({ value }) => edit({ light: /** @type {Scene["light"]} */ (value) }) },
        ),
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
      button("Open the scene", () => open(table, scene.id), { class: "primary" }),
      iconButton("close", "Back to the table", () => table.prepare(null)),
    ),
    contents(table, scene),
  );
}

/** @param {Table} table */
export function openScene(table) {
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
