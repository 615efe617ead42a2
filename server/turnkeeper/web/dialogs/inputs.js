/**
 * The generated form's fields for single values. Each keeps what has been typed into it, and reads as `undefined` when left empty.
 *
 * @import { Schema } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 * @import { Child, Props } from "../ui/dom.js"
 *
 * @typedef {{view: () => Child, read: () => any}} Field
 * @typedef {{table: Table, name: string, schema: Schema, required: boolean, initial?: any, within?: Schema[]}} Spec
 */

import { Refused } from "../client/connection.js";
import { checkbox, datalist, labelled, oneOf, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { forPeople, titled } from "../ui/words.js";

const LONGEST_LINE = 300;
let lists = 0;

/** @param {Table} table @param {string} kind @returns {{id: string, name: string}[]} */
export function entities(table, kind) {
  if (kind === "creature") return table.creatures;
  return table.all(kind).map(({ id, name, text }) => ({ id, name: name ?? text ?? id }));
}

/** The rulebook's words for an argument of this name, offered but not insisted on. @param {Spec} spec */
function wordsFor({ table, name }) {
  const {
    skills = {},
    abilities = {},
    damage_types,
    conditions = {},
    distances = {},
    roles,
    standing = {},
  } = table.book.tables;
  const checks = [...Object.keys(skills), ...Object.keys(abilities)];
  /** @type {Record<string, string[] | undefined>} */
  const words = {
    skill: checks,
    opponent_skill: checks,
    ability: table.book.tables.saves ?? Object.keys(abilities),
    terrain: Object.keys(table.book.tables.terrain ?? {}),
    ruse: Object.keys(table.book.tables.ruses ?? {}),
    armour: Object.keys(table.book.tables.armour ?? {}),
    calling: table.book.tables.callings,
    damage_type: damage_types,
    condition: Object.keys(conditions),
    distance: Object.keys(distances),
    role: roles,
    kind: Object.keys(standing),
    attack: table.subject && table.arms(table.subject).map((attack) => attack.name),
  };
  return words[name];
}

/** @param {Spec} spec */
export function hint({ schema }) {
  return schema.description && forPeople(schema.description);
}

/** One control, whose text is turned into a value. @param {Spec} spec @param {string} text @param {(text: string) => unknown} parse @param {(props: Props) => Child} control @returns {Field} */
export function single(spec, text, parse, control) {
  const oninput = (/** @type {HTMLInputElement} */ field) => (text = field.value);
  return {
    view: () => labelled(titled(spec.name), control({ value: text, required: spec.required, oninput }), hint(spec)),
    read: () => (text.trim() ? parse(text.trim()) : undefined),
  };
}

/** @param {Spec} spec @param {() => {id: string, name: string}[]} options @param {(id: string) => unknown} parse */
export function choice(spec, options, parse) {
  return single(spec, String(spec.initial ?? ""), parse, (props) =>
    select(oneOf(spec.required ? "Choose…" : "—", options()), props),
  );
}

/** @param {Spec} spec @returns {Field} */
export function tickBox(spec) {
  let ticked = Boolean(spec.initial ?? spec.schema.default);
  return {
    view: () =>
      h(
        ".field.tick-box",
        checkbox(titled(spec.name), { checked: ticked, onchange: (box) => (ticked = box.checked) }),
        hint(spec) && h("small", hint(spec)),
      ),
    read: () => (ticked === spec.schema.default && spec.initial === undefined ? undefined : ticked),
  };
}

/** @param {Spec} spec */
export function text(spec) {
  const { maxLength = 0 } = spec.schema;
  const list = `words-${++lists}`;
  const words = wordsFor(spec);
  return single(spec, spec.initial ?? "", String, (props) =>
    maxLength > LONGEST_LINE
      ? h("textarea", { ...props, rows: 2, maxlength: maxLength })
      : [
          h("input", { ...props, maxlength: maxLength || null, autocomplete: "off", list: words && list }),
          words && datalist(list, words),
        ],
  );
}

/** @param {Spec} spec */
export function number(spec) {
  const { minimum: min, maximum: max, type, default: usual } = spec.schema;
  return single(spec, String(spec.initial ?? ""), Number, (props) =>
    h("input", { ...props, type: "number", min, max, step: type === "integer" ? 1 : "any", placeholder: usual }),
  );
}

/** For a shape that has no control of its own. @param {Spec} spec */
export function json(spec) {
  const parse = (/** @type {string} */ typed) => {
    try {
      return JSON.parse(typed);
    } catch {
      throw new Refused("bad_request", `${titled(spec.name)} takes JSON, such as [1, 2] or "text".`);
    }
  };
  return single(spec, JSON.stringify(spec.initial) ?? "", parse, (props) =>
    h("input", { ...props, placeholder: "JSON" }),
  );
}
