/**
 * Form fields made from JSON Schema. Each keeps what has been typed into it, and reads as `undefined` when left empty.
 *
 * @import { Schema } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 * @import { Child, Props } from "../ui/dom.js"
 *
 * @typedef {{view: () => Child, read: () => any}} Field
 * @typedef {{table: Table, name: string, schema: Schema, required: boolean, initial?: any}} Spec
 */

import { Refused } from "../client/connection.js";
import { button, checkbox, iconButton, labelled, oneOf, select, ticks } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { forPeople, titled } from "../ui/words.js";

const LONGEST_LINE = 300;
const NOBODY = "(nobody)";
let lists = 0;

/** @param {Table} table @param {string} kind @returns {{id: string, name: string}[]} */
function entities(table, kind) {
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
    ability: Object.keys(abilities),
    damage_type: damage_types,
    condition: Object.keys(conditions),
    distance: Object.keys(distances),
    role: roles,
    kind: Object.keys(standing),
    attack: table.subject && table.sheet(table.subject)?.attacks.map((attack) => attack.name),
  };
  return words[name];
}

/** @param {Spec} spec */
function hint({ schema }) {
  return schema.description && forPeople(schema.description);
}

/** One control, whose text is turned into a value. @param {Spec} spec @param {string} text @param {(text: string) => unknown} parse @param {(props: Props) => Child} control @returns {Field} */
function single(spec, text, parse, control) {
  const oninput = (/** @type {HTMLInputElement} */ field) => (text = field.value);
  return {
    view: () => labelled(titled(spec.name), control({ value: text, required: spec.required, oninput }), hint(spec)),
    read: () => (text.trim() ? parse(text.trim()) : undefined),
  };
}

/** @param {Spec} spec @param {() => {id: string, name: string}[]} options @param {(id: string) => unknown} parse */
function choice(spec, options, parse) {
  return single(spec, String(spec.initial ?? ""), parse, (props) =>
    select(oneOf(spec.required ? "Choose…" : "—", options()), props),
  );
}

/** @param {Spec} spec @returns {Field} */
function tickBox(spec) {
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
function text(spec) {
  const { maxLength = 0 } = spec.schema;
  const list = `words-${++lists}`;
  const words = wordsFor(spec);
  return single(spec, spec.initial ?? "", String, (props) =>
    maxLength > LONGEST_LINE
      ? h("textarea", { ...props, rows: 2, maxlength: maxLength })
      : [
          h("input", { ...props, maxlength: maxLength || null, autocomplete: "off", list: words && list }),
          words &&
            h(
              "datalist",
              { id: list },
              words.map((word) => h("option", { initial: word })),
            ),
        ],
  );
}

/** @param {Spec} spec */
function number(spec) {
  const { minimum: min, maximum: max, type, default: usual } = spec.schema;
  return single(spec, String(spec.initial ?? ""), Number, (props) =>
    h("input", { ...props, type: "number", min, max, step: type === "integer" ? 1 : "any", placeholder: usual }),
  );
}

/** For a shape that has no control of its own. @param {Spec} spec */
function json(spec) {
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

/** @template T @param {Spec} spec @param {T[]} items */
function unlessEmpty(spec, items) {
  return items.length || spec.required || spec.initial !== undefined ? items : undefined;
}

/** @param {Spec} spec @param {Child[]} children */
function group(spec, ...children) {
  return h("fieldset.group", h("legend", titled(spec.name)), hint(spec) && h("small", hint(spec)), ...children);
}

/** Rows that can be added and removed. @param {Spec} spec @param {any[]} initial @param {(initial: any) => Field} make @returns {Field} */
function rows(spec, initial, make) {
  let count = 0;
  const row = (/** @type {any} */ value) => ({ key: ++count, field: make(value) });
  let all = initial.map(row);
  return {
    view: () =>
      group(
        spec,
        all.map(({ key, field }) =>
          h(
            ".list-row",
            { key },
            h(".fields", field.view()),
            iconButton("close", "Remove this row", () => (all = all.filter((each) => each.key !== key))),
          ),
        ),
        button("Add", () => all.push(row(undefined)), { class: "small", "aria-label": `Add to ${titled(spec.name)}` }),
      ),
    read: () =>
      unlessEmpty(
        spec,
        all.map(({ field }) => field.read()),
      ),
  };
}

/** @param {Spec} spec @param {Schema} items @returns {Field} */
function array(spec, items) {
  const { table, initial = [] } = spec;
  const kind = items["x-entity"];
  if (kind) {
    const ticked = new Set(initial);
    return {
      view: () => ticks(titled(spec.name), entities(table, kind), ticked),
      read: () => unlessEmpty(spec, [...ticked]),
    };
  }
  if (items.type === "string") {
    const line = single(
      spec,
      initial.join(", "),
      (words) =>
        words
          .split(",")
          .map((word) => word.trim())
          .filter(Boolean),
      (props) => h("input", { ...props, placeholder: "One, another" }),
    );
    return { view: line.view, read: () => unlessEmpty(spec, line.read() ?? []) };
  }
  return rows(spec, initial, (value) =>
    items.properties
      ? record(table, items, { initial: value })
      : fieldFor({ table, name: "value", schema: items, required: true, initial: value }),
  );
}

/** An object whose keys are data. @param {Spec} spec @param {Schema} values @returns {Field} */
function mapping(spec, values) {
  const { table, schema, initial = {} } = spec;
  const pairs = rows(spec, Object.entries(initial), ([key, value] = []) => {
    const keys = { type: "string", ...schema.propertyNames };
    const name = keys["x-entity"] ?? (spec.name === "roles" ? "role" : "name");
    const left = fieldFor({ table, name, schema: keys, required: true, initial: key });
    const right = fieldFor({ table, name: "value", schema: values, required: true, initial: value });
    return { view: () => [left.view(), right.view()], read: () => [left.read(), right.read()] };
  });
  return { view: pairs.view, read: () => pairs.read() && Object.fromEntries(pairs.read()) };
}

/**
 * The fields of an object. Those in `first` come first; of a long form, the rest are folded away.
 * @param {Table} table @param {Schema} schema
 * @param {{initial?: any, first?: string[], only?: string[], optional?: boolean}} options @returns {Field}
 */
export function record(table, { properties = {}, required = [] }, { initial = {}, first = [], only, optional }) {
  const names = (only ?? [...new Set([...required, ...first, ...Object.keys(properties)])]).filter(
    (name) => name in properties,
  );
  const fields = new Map(
    names.map((name) => [
      name,
      fieldFor({
        table,
        name,
        schema: properties[name],
        required: !optional && required.includes(name),
        initial: initial[name],
      }),
    ]),
  );
  const shown =
    names.length <= 7
      ? names.length
      : Math.max(new Set([...required, ...first].filter((name) => fields.has(name))).size, 4);
  const views = (/** @type {string[]} */ some) => some.map((name) => fields.get(name)?.view());
  return {
    view: () => [
      views(names.slice(0, shown)),
      shown < names.length && h("details", h("summary", "More"), h(".fields", views(names.slice(shown)))),
    ],
    read: () =>
      Object.fromEntries(
        [...fields].map(([name, field]) => [name, field.read()]).filter(([, value]) => value !== undefined),
      ),
  };
}

/** @param {Spec} given @returns {Field} */
function fieldFor(given) {
  const { table } = given;
  const kinds = (given.schema.anyOf ?? [given.schema]).filter(({ type }) => type !== "null");
  const schema = { ...table.resolve(kinds[0]), default: given.schema.default };
  const spec = { ...given, schema };
  const { type, items, additionalProperties: values, enum: options, "x-entity": kind } = schema;
  if (kinds.length > 1) return json(spec);
  if (kind) {
    // Where leaving it out and sending null differ, null needs a choice of its own.
    const nobody = given.schema.anyOf && schema.default === undefined ? [{ id: NOBODY, name: "Nobody" }] : [];
    return choice(
      spec,
      () => [...nobody, ...entities(table, kind)],
      (id) => (id === NOBODY ? null : id),
    );
  }
  if (options) {
    const named = options.map((option) => ({ id: String(option), name: titled(String(option)) }));
    return choice(
      spec,
      () => named,
      (id) => options.find((option) => String(option) === id),
    );
  }
  if (type === "boolean" && (typeof schema.default === "boolean" || spec.initial !== undefined)) return tickBox(spec);
  if (type === "boolean")
    return choice(
      spec,
      () => [
        { id: "true", name: "Yes" },
        { id: "false", name: "No" },
      ],
      JSON.parse,
    );
  if (type === "integer" || type === "number") return number(spec);
  if (type === "string") return text(spec);
  if (type === "array" && typeof items === "object") return array(spec, table.resolve(items));
  if (typeof values === "object") return mapping(spec, values);
  if (!schema.properties) return json(spec);
  const inner = record(table, schema, { initial: spec.initial, optional: !spec.required });
  return {
    view: () => group(spec, h(".fields", inner.view())),
    read: () => (spec.required || Object.keys(inner.read()).length ? inner.read() : undefined),
  };
}
