/**
 * Turns a mouse, fingers and keys into panning, zooming, and what is done to squares.
 *
 * @import { Square } from "../client/protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Camera } from "./camera.js"
 *
 * @typedef {object} Tool What the map is being used for. A refusal of what `tap` or `drop` returns is shown on the map.
 * @property {(square: Square) => unknown} tap A click, a touch or Enter.
 * @property {(square: Square) => boolean} [grab] A drag begins. Unless the tool takes it, the map pans.
 * @property {(square: Square) => void} [drag]
 * @property {() => unknown} [drop]
 * @property {(square: Square) => void} [hover] The mouse or the keys' cursor has come to a square.
 * @property {() => void} cancel
 * @property {() => Child} marks What it draws on the map, in squares.
 * @property {() => Child} status What it says at the map's foot.
 *
 * @typedef {{tool(): Tool, cursor: Square | null, start(): Square, fit(): void, changed(): void}} Host
 */

import { attempt } from "../ui/attempt.js";
import { redraw } from "../ui/dom.js";
import { clamp } from "./camera.js";
import { same } from "./squares.js";

/** How many pixels a press may wander and still be a tap. */
const SLOP = 6;
export const ZOOM_STEP = 1.3;
/** @type {Record<string, Square>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  /** Where each finger or button that is down was last. @type {Map<number, PointerEvent>} */
  #down = new Map();
  /** @type {PointerEvent | undefined} */
  #first;
  /** @type {"pressing" | "dragging" | "panning"} */
  #doing = "pressing";
  /** @type {Square | undefined} */
  #over;

  /** @param {Camera} camera @param {Host} host */
  constructor(camera, host) {
    this.camera = camera;
    this.host = host;
    const { window } = camera;
    window.addEventListener("pointerdown", (event) => this.#press(event));
    window.addEventListener("pointermove", (event) => this.#move(event));
    window.addEventListener("pointerup", (event) => this.#release(event));
    window.addEventListener("pointercancel", (event) => [this.#letGo(), this.#down.delete(event.pointerId)]);
    window.addEventListener("contextmenu", (event) => event.preventDefault());
    window.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    window.addEventListener("keydown", (event) => this.#key(event));
    window.addEventListener("blur", () => [(host.cursor = null), redraw()]);
  }

  /** @param {() => unknown} work */
  #do(work) {
    void attempt(this.camera.window, new Event("change"), work).finally(redraw);
    redraw();
  }

  /** @param {Square} square */
  #isOnTheMap(square) {
    return same(square, this.camera.nearest(square));
  }

  /** A second finger or Escape ends a drag with nothing done. */
  #letGo() {
    if (this.#doing === "dragging") this.host.tool().cancel();
    this.#doing = "panning";
    redraw();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.camera.window.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, event);
    this.host.cursor = null;
    if (this.#down.size > 1) return this.#letGo();
    this.#first = event;
    this.#doing = event.button === 0 ? "pressing" : "panning";
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { camera, host } = this;
    const [last, first] = [this.#down.get(event.pointerId), this.#first];
    if (!last || !first) return this.#cross(event, (square) => host.tool().hover?.(square));
    if (this.#doing === "pressing") {
      if (Math.hypot(event.x - first.x, event.y - first.y) < SLOP) return;
      const from = camera.squareAt(first);
      this.#doing = this.#isOnTheMap(from) && host.tool().grab?.(from) ? "dragging" : "panning";
      this.#over = undefined;
    }
    this.#down.set(event.pointerId, event);
    if (this.#doing === "dragging") return this.#cross(event, (square) => host.tool().drag?.(square));
    const other = [...this.#down.values()].find((each) => each !== event);
    const span = (/** @type {PointerEvent} */ { x, y }) => (other ? Math.hypot(x - other.x, y - other.y) || 1 : 1);
    // The other finger's square stays under it. As each finger moves in its turn, a pinch pans as well.
    if (other) camera.zoom(span(event) / span(last), other);
    else camera.pan(event.x - last.x, event.y - last.y);
  }

  /** @param {PointerEvent} event @param {(square: Square) => void} then Called once for each new square. */
  #cross(event, then) {
    const square = this.camera.nearest(this.camera.squareAt(event));
    if (same(square, this.#over)) return;
    then((this.#over = square));
    this.host.changed();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#down.delete(event.pointerId)) return;
    const square = this.camera.squareAt(event);
    if (this.#doing === "dragging") this.#do(() => this.host.tool().drop?.());
    else if (this.#doing === "pressing" && this.#isOnTheMap(square)) this.#do(() => this.host.tool().tap(square));
    this.#doing = "panning";
  }

  /** A pinch on a touchpad comes as a wheel with Ctrl, in smaller steps. @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.camera.zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3)), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { camera, host } = this;
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") return [this.#letGo(), host.tool().cancel()];
    const [x, y] = host.cursor ?? host.start();
    if (key in ARROWS) {
      const far = event.shiftKey ? 5 : 1;
      host.cursor = camera.nearest([x + ARROWS[key][0] * far, y + ARROWS[key][1] * far]);
      camera.reveal(host.cursor, 2);
      host.tool().hover?.(host.cursor);
      host.changed();
    } else if (key === "Enter" || key === " ") this.#do(() => host.tool().tap((host.cursor = [x, y])));
    else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP);
    else if (key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (key === "0") host.fit();
    else return;
    event.preventDefault();
  }
}
