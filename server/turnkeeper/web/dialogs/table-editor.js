/**
 * Fields for any part of a rulebook's data, made from its shape. They change it in place.
 *
 * @import { Child } from "../ui/dom.js"
 */

import { isTable } from "../state/toml.js";
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";

const LONG_TEXT = 40;

/** The field being typed in keeps its own spelling, or "1, " would be tidied to "1" between two keys. */
let typing = { label: "", text: "" };

/** @param {unknown} value */
export function isPlain(value) {
  return Array.isArray(value) ? value.every((each) => typeof each !== "object") : !isTable(value);
}

/** What is not a number stays text, for the server to refuse by name. @param {string} text @param {unknown} like */
function read(text, like) {
  return typeof like === "number" && text && Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * @param {any} holder @param {string | number} name @param {string} label
 * @param {unknown} like A value of the same kind, since this one may be empty.
 */
function plain(holder, name, label, like) {
  const value = holder[name];
  if (typeof like === "boolean") {
    const onchange = (/** @type {HTMLInputElement} */ box) => (holder[name] = box.checked);
    return h("input", { type: "checkbox", "aria-label": label, checked: Boolean(value), onchange });
  }
  /** @param {string} typed */
  function parse(typed) {
    if (!Array.isArray(like)) return typed.trim() ? read(typed.trim(), like) : undefined;
    return typed.split(",").flatMap((part) => (part.trim() ? read(part.trim(), like[0]) : []));
  }
  const asTyped = typing.label === label && String(parse(typing.text)) === String(value);
  const text = asTyped ? typing.text : Array.isArray(value) ? value.join(", ") : String(value ?? "");
  /** @param {HTMLInputElement} field */
  function oninput(field) {
    typing = { label, text: field.value };
    holder[name] = parse(field.value);
  }
  const long = typeof like === "string" && like.length > LONG_TEXT;
  const props = { class: typeof like === "number" && "number", "aria-label": label, value: text, oninput };
  return long ? h("textarea", { ...props, rows: 3 }) : h("input", props);
}

/** Rows with the same columns: a list's, or a table's by name. @param {any} rows @param {string} label @param {any} book @returns {Child} */
function grid(rows, label, book) {
  const listed = Array.isArray(rows);
  /** @type {Record<string, unknown>} */
  const columns = {};
  for (const row of [...Object.values(book ?? {}), ...Object.values(rows)]) {
    for (const [name, value] of Object.entries(row)) if (value?.length !== 0) columns[name] ??= value ?? undefined;
  }
  const line = (/** @type {[string, any]} */ [name, row], /** @type {number} */ index) => {
    const title = listed ? `row ${index + 1}` : name;
    const remove = () => (listed ? rows.splice(index, 1) : delete rows[name]);
    return h(
      "tr",
      !listed && h("th", { scope: "row" }, titled(name)),
      Object.entries(columns).map(([column, like]) =>
        h("td", editor(row, column, `${label}, ${title}: ${titled(column)}`, book?.[name]?.[column] ?? like)),
      ),
      h("td", (listed || !book?.[name]) && iconButton("close", `Remove ${title} of ${label}`, remove)),
    );
  };
  const copy = () => structuredClone(Object.values(rows).at(-1) ?? Object.values(book ?? {})[0]);
  /** @param {HTMLInputElement} field */
  function addNamed(field) {
    const name = field.value.trim().toLowerCase();
    if (name) rows[name] ??= copy();
    field.value = "";
  }
  return h(
    ".data-grid",
    h(
      "table",
      h(
        "tr",
        !listed && h("td"),
        Object.keys(columns).map((name) => h("th", { scope: "col" }, titled(name))),
      ),
      Object.entries(rows).map(line),
    ),
    listed
      ? button("Add a row", () => rows.push(copy()), { class: "small", "aria-label": `Add a row to ${label}` })
      : h("input", { placeholder: "Add one named…", "aria-label": `Add to ${label}`, onchange: addNamed }),
  );
}

/** @param {any} holder @param {string[]} names @param {string} label @param {any} book @returns {Child} */
export function namedFields(holder, names, label, book) {
  return h(
    ".data-fields",
    names.map((name) => {
      const like = book?.[name] ?? holder[name];
      const field = editor(holder, name, [label, titled(name)].filter(Boolean).join(": "), like);
      return h("div", { key: name, class: !isPlain(like) && "whole" }, h("span", titled(name)), field);
    }),
  );
}

/** @param {any} holder @param {string} name @param {string} label @param {any} like The book's own, if it has one. @returns {Child} */
export function editor(holder, name, label, like) {
  if (isPlain(like)) return plain(holder, name, label, like);
  const value = holder[name];
  if (value === undefined || value === null) {
    const add = () => (holder[name] = structuredClone(like));
    return button("Add", add, { class: "quiet small", "aria-label": `Add ${label}` });
  }
  const rows = Object.values(like);
  const shared = rows.every(isTable) && Object.keys(rows[0] ?? {}).some((column) => rows.every((row) => column in row));
  // A table inside a cell is hard to read, so rows with names are then laid out one below another.
  const flat = shared && rows.every((row) => Object.values(row).every(isPlain));
  if (flat || (Array.isArray(like) && rows.every(isTable))) return grid(value, label, like);
  return namedFields(value, Object.keys(value), label, like);
}
