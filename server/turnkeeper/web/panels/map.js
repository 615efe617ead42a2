/**
 * The map of the scene that is open, or of the one that the GM is preparing.
 *
 * @import { BattleMap, Creature, Square } from "../client/protocol.js"
 * @import { Tool } from "../map/gestures.js"
 * @import { Table } from "../state/table.js"
 */

import { Aiming } from "../map/aiming.js";
import { Camera } from "../map/camera.js";
import { Gestures, ZOOM_STEP } from "../map/gestures.js";
import { creaturesOn, Moving } from "../map/moving.js";
import { Painting } from "../map/painting.js";
import { filling, sideOf, track } from "../map/squares.js";
import { knownPart, squareInWords, terrain } from "../map/terrain.js";
import { creatureInWords, glow, token } from "../map/tokens.js";
import { targetOf } from "../state/aim.js";
import { iconButton, segments, TINY } from "../ui/controls.js";
import { component, h, redraw, redrawAlone } from "../ui/dom.js";
import { waitingToBePlaced } from "./placing.js";

const KEYS = "Arrow keys move the cursor, and Enter taps its square. Plus and minus zoom, and 0 shows it all.";

/** The latest move or spell, while nothing else has happened since. @param {Table} table */
function lastDeed(table) {
  const latest = table.log.events.slice(-12);
  return latest
    .filter(({ seq, undone }) => seq === latest[latest.length - 1].seq && !undone && !table.preparing)
    .map((event) => {
      if (event.type === "spell_cast") return h("path.area-of-effect.past", { d: filling(event.squares ?? []) });
      const mover = event.type === "moved" && table.creature(event.creature);
      return mover && h("path.route.past", { d: track(event.path ?? [], sideOf(mover)) });
    });
}

/** One map on one screen: the tool in hand, the camera, and the keys' cursor. */
class Board {
  /** @type {Square | null} */
  cursor = null;
  /** @type {"play" | "draw" | "fog"} */
  mode = "play";
  /** @type {Camera | undefined} */
  camera;
  /** What the camera was last fitted to, and whom it last followed. */
  #fitted = "";
  #followed = "";
  /** @type {string | undefined} */
  #turn;

  /** @param {Table} table @param {HTMLElement} element */
  constructor(table, element) {
    this.table = table;
    this.scene = table.scene?.id;
    this.changed = () => element.isConnected && redrawAlone(element);
    this.aiming = new Aiming(table, this.changed);
    this.tools = {
      play: new Moving(table, this.changed),
      draw: new Painting(table, false),
      fog: new Painting(table, true),
    };
  }

  /** @returns {Tool} */
  tool() {
    return this.table.aim ? this.aiming : this.tools[this.table.gm ? this.mode : "play"];
  }

  /** Whom this seat most wants to see. @returns {Creature | undefined} */
  get #star() {
    const { table } = this;
    return [table.subject, ...table.acting, ...table.onTheMap].find((each) => each && table.isOnTheMap(each));
  }

  /** @returns {Square} */
  start() {
    return this.#star?.at ?? [Math.floor(this.camera?.x ?? 0), Math.floor(this.camera?.y ?? 0)];
  }

  fit() {
    if (this.table.map) this.camera?.fit(knownPart(this.table.map), true);
  }

  /** Fit the map until someone steers it, and keep the one who acts in sight. @param {HTMLElement} window @param {BattleMap} map @param {string} size */
  #frame(window, map, size) {
    if (!this.camera) new Gestures((this.camera = new Camera(window)), this);
    const { camera } = this;
    if (size.startsWith("0 ")) return;
    Object.assign(camera, { width: map.width, height: map.height });
    const [part, star] = [knownPart(map), this.#star];
    const [fitted, followed] = [`${part} ${size}`, `${star?.id} ${star?.at} ${this.#turn}`];
    const refit = fitted !== this.#fitted && !camera.steered;
    if (refit) camera.fit(part);
    if ((refit || followed !== this.#followed) && star?.at) camera.reveal(star.at, camera.steered ? 1 : 4);
    [this.#fitted, this.#followed] = [fitted, followed];
  }

  #bar() {
    const { table, camera } = this;
    return h(
      ".map-bar",
      h("h2", table.scene?.name),
      table.preparing && h("span.badge.secret.roomy", "Not in play"),
      table.gm &&
        segments(
          "Use the map to",
          [
            ["play", "Play"],
            ["draw", "Draw"],
            ["fog", "Fog"],
          ],
          this.mode,
          (mode) => [this.tool().cancel(), (this.mode = mode)],
        ),
      iconButton("minus", "Zoom out", () => camera?.zoom(1 / ZOOM_STEP), TINY),
      iconButton("plus", "Zoom in", () => camera?.zoom(ZOOM_STEP), TINY),
      iconButton("frame", "Show the whole map", () => this.fit(), TINY),
      iconButton("widen", "Larger map", () => (table.largeMap = !table.largeMap), {
        class: "quiet small square roomy",
        "aria-pressed": table.largeMap,
      }),
    );
  }

  /** @param {Creature[]} creatures */
  #tokens(creatures) {
    const { table } = this;
    const { subject, aim, encounter } = table;
    const { plan, mover, provoked } = this.tools.play;
    const { caught } = this.aiming;
    const aimedAt = aim
      ? caught
      : [subject && (encounter || table.targets.has(subject.id)) && targetOf(table, subject)?.id];
    return [
      creatures.map(
        (creature) =>
          creature.at &&
          token(creature, creature.at, [
            (encounter ? encounter.acting.includes(creature.id) : creature.id === subject?.id) && "acting",
            (aimedAt.includes(creature.id) || table.ticked.has(creature.id)) && "aimed-at",
            provoked.includes(creature.id) && "provoked",
            table.controls(creature) && "movable",
          ]),
      ),
      plan && mover && token(mover, plan.to, ["ghost"]),
    ];
  }

  /** @param {BattleMap} map */
  #cursorInWords(map) {
    if (!this.cursor) return null;
    const [x, y] = this.cursor;
    const there = creaturesOn(this.table, this.cursor).map(creatureInWords);
    return h("p.note", `Column ${x + 1}, row ${y + 1}: ${[...there, squareInWords(map, this.cursor)].join("; ")}`);
  }

  /** @param {BattleMap} map @param {string} size The window's. @param {(window: HTMLElement) => void} watch */
  view(map, size, watch) {
    const { table, cursor } = this;
    if (table.encounter?.turn !== this.#turn || table.aim) this.tools.play.cancel();
    this.#turn = table.encounter?.turn;
    const [tool, creatures] = [this.tool(), table.onTheMap];
    return h(
      "section.map",
      { key: this.scene, "aria-label": "Map", class: [table.gm && "sees-all", tool !== this.tools.play && "pointing"] },
      this.#bar(),
      tool instanceof Painting && tool.palette(),
      h(
        ".map-frame.place",
        h(
          ".map-window",
          {
            tabindex: 0,
            role: "application",
            "aria-label": `The map, ${map.width} by ${map.height} squares. ${KEYS}`,
            "aria-keyshortcuts": "G",
            drawn: (window) => [watch(window), this.#frame(window, map, size)],
          },
          h(
            ".board",
            { "--columns": map.width, "--rows": map.height },
            terrain(map, table.scene?.light ?? "bright"),
            h(
              "svg",
              { viewBox: `0 0 ${map.width} ${map.height}`, "aria-hidden": true },
              creatures.map(glow),
              lastDeed(table),
              h("g", { key: tool.constructor.name }, tool.marks()),
            ),
            this.#tokens(creatures),
            cursor && h(".cursor", { "--x": cursor[0], "--y": cursor[1] }),
          ),
        ),
        h(".map-status", { "aria-live": "polite" }, this.#cursorInWords(map), tool.status()),
      ),
      !(tool instanceof Painting) && waitingToBePlaced(table),
    );
  }
}

class MapPanel extends HTMLElement {
  /** @type {Board | undefined} */
  #board;
  /** @type {HTMLElement | undefined} */
  #window;
  /** Kept from the observer, since asking the page for it would lay it out again at each drawing. */
  #size = "0 0";
  #observer = new ResizeObserver(() => {
    this.#size = `${this.#window?.clientWidth} ${this.#window?.clientHeight}`;
    redraw();
  });

  disconnectedCallback() {
    this.#observer.disconnect();
    this.#window = undefined;
  }

  /** @param {HTMLElement} window */
  #watch(window) {
    if (window === this.#window) return;
    this.#observer.disconnect();
    this.#observer.observe((this.#window = window));
  }

  /** @param {Table} table */
  view(table) {
    if (!this.#board || this.#board.scene !== table.scene?.id) this.#board = new Board(table, this);
    return table.map && this.#board.view(table.map, this.#size, (window) => this.#watch(window));
  }
}

const map = component("tk-map", MapPanel);

/** @param {Table} table */
export function mapPanel(table) {
  return table.map && map(table);
}
