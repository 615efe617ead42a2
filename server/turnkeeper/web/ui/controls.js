/**
 * The controls that every panel is made of.
 *
 * @import { Child, Props } from "./dom.js"
 * @import { IconName } from "./icons.js"
 * @typedef {[value: string, label: string]} Option
 */

import { Refused } from "../client/connection.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** The props of lesser buttons: a small one, one without a border too, and the same for an icon. */
export const SMALL = { class: "small" };
export const QUIET = { class: "quiet small" };
export const TINY = { class: "quiet small square" };

/**
 * With `allowed: false` it looks and sounds disabled but can still be pressed, so that it keeps the focus and the
 * server can say why not.
 * @param {Child} label @param {() => unknown} onclick @param {Props & {allowed?: boolean}} [props]
 */
export function button(label, onclick, { allowed = true, ...props } = {}) {
  return h(
    "button",
    { type: "button", onclick: () => onclick(), "aria-disabled": allowed ? null : true, ...props },
    label,
  );
}

/** @param {IconName} name @param {string} label @param {() => unknown} onclick @param {Props & {allowed?: boolean}} [props] */
export function iconButton(name, label, onclick, props) {
  return button(icon(name), onclick, { class: "quiet square", "aria-label": label, title: label, ...props });
}

/** @param {Child} label @param {Props} [props] */
export function submit(label, props) {
  return h("button.primary", { type: "submit", ...props }, label);
}

/** @param {string} label @param {Child} control @param {Child} [hint] */
export function labelled(label, control, hint) {
  return h(".field", h("label", h("span", label), control), hint && h("small", hint));
}

/** @param {Child} label @param {Props} props */
export function checkbox(label, props) {
  return h("label.check", h("input", { type: "checkbox", ...props }), h("span", label));
}

/** @param {Option[]} options @param {Props} props */
export function select(options, props) {
  return h(
    "select",
    props,
    options.map(([value, label]) => h("option", { key: value, initial: value }, label)),
  );
}

/** A select's options for some entities. @param {{id: string, name: string}[]} things @returns {Option[]} */
export function optionsFor(things) {
  return things.map(({ id, name }) => [id, name]);
}

/** The same, after one for choosing none. @param {string} none @param {{id: string, name: string}[]} things */
export function oneOf(none, things) {
  return optionsFor([{ id: "", name: none }, ...things]);
}

/** Words to offer in the field whose `list` is this id. @param {string} id @param {string[]} words */
export function datalist(id, words) {
  return h(
    "datalist",
    { id },
    words.map((word) => h("option", { initial: word })),
  );
}

/**
 * A few choices side by side, one of them pressed.
 * @template {string} Value
 * @param {string} label @param {[Value, string][]} options @param {string} current
 * @param {(value: Value) => unknown} choose
 */
export function segments(label, options, current, choose) {
  return h(
    ".segments",
    { role: "group", "aria-label": label },
    options.map(([value, text]) => button(text, () => choose(value), { "aria-pressed": value === current })),
  );
}

/** A box for each of several things, ticking their ids in and out of a set. @param {string} label @param {{id: string, name: string}[]} things @param {Set<string>} ticked */
export function ticks(label, things, ticked) {
  return h(
    "fieldset.ticks",
    h("legend", label),
    things.map(({ id, name }) =>
      h("span", { key: id }, checkbox(name, { checked: ticked.has(id), onchange: () => toggle(ticked, id) })),
    ),
    !things.length && h("small", "There is nobody to choose."),
  );
}

/** @param {Set<string>} set @param {string} id */
export function toggle(set, id) {
  if (!set.delete(id)) set.add(id);
}

/**
 * A number that is edited where it stands: Enter or leaving the field saves it, and Escape puts it back.
 * @param {string} label @param {number} value
 * @param {((value: number, signed: boolean) => unknown) | false} save False for a seat that may only read it.
 */
export function figure(label, value, save) {
  if (!save) return h("span.figure", value);
  return h("input.figure", {
    value,
    "--digits": String(value).length,
    "aria-label": label,
    title: label,
    inputmode: "numeric",
    autocomplete: "off",
    onfocus: (field) => field.select(),
    onkeydown: (field, event) => {
      if (event.key === "Escape") field.value = String(value);
    },
    onchange: (field) => {
      const text = field.value.trim().replace("−", "-");
      field.value = String(value);
      if (!text) return;
      if (!/^[+-]?\d+$/.test(text)) throw new Refused("bad_request", `${label} takes a whole number.`);
      return save(Number(text), /^[+-]/.test(text));
    },
  });
}

/** @param {number} share Full from 1 up. @param {Props} [props] */
export function progressBar(share, props) {
  return h(".progress", { ...props, "--share": Math.min(share, 1).toFixed(3) });
}

/** What a form's named fields hold, trimmed. A box that is not ticked is left out. @param {HTMLFormElement} form */
export function filledIn(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
}

/** For arguments that have defaults. @param {Record<string, string | undefined>} typed */
export function withoutBlanks(typed) {
  return Object.fromEntries(Object.entries(typed).filter(([, text]) => text));
}

/** @param {string | undefined} text */
export function numberOrNothing(text) {
  return text ? Number(text) : undefined;
}

/** @param {string} title @param {Props} props @param {Child[]} children */
export function card(title, props, ...children) {
  return h("section.card", { "aria-label": title, ...props }, ...children);
}
