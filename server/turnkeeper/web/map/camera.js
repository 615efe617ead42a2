/**
 * Which part of the map is in the window. It moves the board itself, so panning and zooming draw nothing again.
 *
 * @import { Square } from "../client/protocol.js"
 */

/** The side of a square before zooming, in pixels. `map.css` has the same figure. */
const DRAWN_AT = 48;
const [SMALLEST, LARGEST] = [3, 140];
/** Of its own accord it goes no further out than a finger can hit, nor absurdly close. */
const [LEGIBLE, ROOMY] = [24, 96];

/** @param {number} number @param {number} least @param {number} most */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

export class Camera {
  /** The point in the middle of the window, in squares. */
  x = 0;
  y = 0;
  /** Pixels to a square. */
  scale = DRAWN_AT;
  /** Someone has chosen this view, so it is no longer fitted for them. */
  steered = false;
  width = 1;
  height = 1;

  /** @param {HTMLElement} window */
  constructor(window) {
    this.window = window;
  }

  show() {
    this.x = clamp(this.x, 0, this.width);
    this.y = clamp(this.y, 0, this.height);
    const board = /** @type {HTMLElement} */ (this.window.firstElementChild);
    const [left, top] = [this.x, this.y].map((n) => Math.round(-n * this.scale));
    board.style.transform = `translate(${left}px, ${top}px) scale(${this.scale / DRAWN_AT})`;
  }

  /** A point of the screen, in pixels from the window's middle. @param {{clientX: number, clientY: number}} point */
  #offset({ clientX, clientY }) {
    const { left, top, width, height } = this.window.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  /** It may be off the map. @param {{clientX: number, clientY: number}} point @returns {Square} */
  squareAt(point) {
    const [dx, dy] = this.#offset(point);
    return [Math.floor(this.x + dx / this.scale), Math.floor(this.y + dy / this.scale)];
  }

  /** The nearest square that is on the map. @param {number[]} square @returns {Square} */
  nearest([x, y]) {
    return [clamp(x, 0, this.width - 1), clamp(y, 0, this.height - 1)];
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.steered = true;
    this.show();
  }

  /** @param {number} factor @param {{clientX: number, clientY: number}} [about] The point that stays where it is. */
  zoom(factor, about) {
    const [dx, dy] = about ? this.#offset(about) : [0, 0];
    const before = this.scale;
    this.scale = clamp(before * factor, SMALLEST, LARGEST);
    this.pan(dx * (1 - this.scale / before), dy * (1 - this.scale / before));
  }

  /** Fill the window with a part of the map. @param {number[]} part @param {boolean} [whole] However small that makes it. */
  fit([left, top, right, bottom], whole) {
    const { clientWidth, clientHeight } = this.window;
    const fitting = Math.min(clientWidth / (right - left + 0.4), clientHeight / (bottom - top + 0.4));
    this.scale = clamp(fitting, whole ? SMALLEST : LEGIBLE, ROOMY);
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    this.steered = Boolean(whole) && fitting < LEGIBLE;
    this.show();
  }

  /** Move as little as brings a square into the window, with some others around it. @param {Square} square @param {number} margin */
  reveal([x, y], margin) {
    /** @param {number} middle @param {number} at @param {number} pixels @param {number} side */
    const along = (middle, at, pixels, side) => {
      const half = pixels / this.scale / 2;
      const [from, to] = [Math.max(at - margin, 0), Math.min(at + 1 + margin, side)];
      return to - from > 2 * half ? at + 0.5 : clamp(middle, to - half, from + half);
    };
    this.x = along(this.x, x, this.window.clientWidth, this.width);
    this.y = along(this.y, y, this.window.clientHeight, this.height);
    this.show();
  }
}
