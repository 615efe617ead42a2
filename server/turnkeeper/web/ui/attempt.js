/** What happens around every use of a control: it is busy until the server answers, and a refusal appears beside it. */

import { Refused } from "../client/connection.js";

const PLACES = ".place, form, li, section, header, .dialog-body";
const DOUBLE_CLICK_MS = 300;

let lastSent = -Infinity;
/** @type {HTMLElement | null} */
let shown = null;

/** @param {Element[]} places From the nearest outwards. The nearest may be gone by the time the answer comes. @param {string} message */
function showRefusal(places, message) {
  shown?.remove();
  shown = document.createElement("p");
  shown.className = "refusal";
  shown.setAttribute("role", "alert");
  shown.textContent = message;
  shown.addEventListener("click", () => shown?.remove());
  const place = places.find((each) => each.isConnected && each.getClientRects().length);
  if (!place) shown.classList.add("adrift");
  (place ?? document.body).append(shown);
  shown.scrollIntoView({ block: "nearest" });
}

/** @param {Element | null | undefined} element @returns {Element[]} */
function placesAround(element) {
  const place = element?.closest(PLACES);
  return place ? [place, ...placesAround(place.parentElement)] : [];
}

/**
 * A second press is ignored while the first is under way, so that an impatient thumb attacks once. So is the second
 * half of a double click, since a server in the same room answers the first half sooner than that. A control marked
 * `data-repeats` takes them all.
 * @param {HTMLElement} control @param {Event} event @param {() => unknown} work
 */
export async function attempt(control, event, work) {
  const how = event.type;
  const double = event instanceof MouseEvent && event.detail > 1 && event.timeStamp - lastSent < DOUBLE_CLICK_MS;
  const pressed = how === "click" || how === "submit";
  if (pressed && (double || control.matches("[data-busy]")) && !control.matches("[data-repeats]")) return;
  if (pressed || how === "change") shown?.remove();
  const places = placesAround(control);
  try {
    const result = work();
    if (!(result instanceof Promise)) return;
    if (pressed) {
      control.toggleAttribute("data-busy", true);
      lastSent = event.timeStamp;
    }
    await result;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    showRefusal(places, error.message);
  } finally {
    if (pressed) control.removeAttribute("data-busy");
  }
}
