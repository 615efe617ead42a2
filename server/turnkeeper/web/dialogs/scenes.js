/**
 * The GM's list of scenes, and the size of a scene's map.
 *
 * @import { Scene } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { button, checkbox, filledIn, labelled, SMALL, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, titled } from "../ui/words.js";

/** @param {Table} table @param {string} scene */
export async function bringIntoPlay(table, scene) {
  await table.send("open_scene", { scene });
  table.prepare(null);
}

/** @param {Table} table @param {Scene} [scene] Without one, the open scene or a new one. */
export function openMapSize(table, scene) {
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
export function openScenes(table) {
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
              button("Open", () => bringIntoPlay(table, id).then(close), { ...SMALL, "aria-label": `Open ${name}` }),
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
