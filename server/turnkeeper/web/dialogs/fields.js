/**
 * Form fields made from JSON Schema: which field a schema gets, and the lists, objects and unions that hold others.
 *
 * @import { Schema } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Field, Spec } from "./inputs.js"
 */

import { button, iconButton, oneOf, select, ticks } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { choice, entities, hint, json, number, single, text, tickBox } from "./inputs.js";

const NOBODY = "(nobody)";
/** @type {Record<string, string>} */
const TYPES = { string: "Text", integer: "Whole number", boolean: "Yes or no", array: "List", object: "Named values" };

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
  if (items.type === "string" && !items.enum) {
    const line = single(
      { ...spec, required: spec.required && Boolean(spec.schema.minItems) },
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

/** A list of a fixed length, such as a square's two coordinates. @param {Spec} spec @param {Schema[]} places @returns {Field} */
function tuple(spec, places) {
  const parts = places.map((schema, index) =>
    fieldFor({ ...spec, name: schema.title ?? `${spec.name} ${index + 1}`, schema, initial: spec.initial?.[index] }),
  );
  const read = () => parts.map((part) => part.read() ?? null);
  return {
    view: () =>
      group(
        spec,
        h(
          ".fields",
          parts.map((part) => part.view()),
        ),
      ),
    read: () => (read().some((value) => value !== null) ? read() : undefined),
  };
}

/** A value of one of several kinds: first which, then its fields. @param {Spec} spec @param {Schema[]} kinds @returns {Field} */
function union(spec, kinds) {
  const typeOf = Array.isArray(spec.initial) ? "array" : typeof spec.initial;
  const fits = (/** @type {Schema} */ { type, properties = {} }) =>
    (type === "integer" ? "number" : type) === typeOf &&
    Object.entries(properties).every(([name, { enum: tag }]) => tag?.length !== 1 || tag[0] === spec.initial[name]);
  const make = (/** @type {number} */ index, /** @type {unknown} */ initial) =>
    index < 0 ? undefined : fieldFor({ ...spec, name: "value", schema: kinds[index], required: true, initial });
  let chosen = kinds.findIndex(fits);
  let field = make(chosen, spec.initial);
  const names = kinds.map(({ title, type = "" }, index) => ({
    id: String(index),
    name: title ?? TYPES[type] ?? titled(type),
  }));
  const which = () =>
    select(oneOf(spec.required ? "Choose…" : "—", names), {
      value: chosen < 0 ? "" : chosen,
      required: spec.required,
      "aria-label": `Kind of ${spec.name}`,
      onchange: ({ value }) => (field = make((chosen = value ? Number(value) : -1), undefined)),
    });
  return {
    view: () => group(spec, which(), h(".fields", { key: chosen }, field?.view())),
    read: () => field?.read(),
  };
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
 * @param {{initial?: any, first?: string[], only?: string[], optional?: boolean, within?: Schema[]}} options @returns {Field}
 */
export function record(
  table,
  { properties = {}, required = [] },
  { initial = {}, first = [], only, optional, within },
) {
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
        within,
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
  const { within = [] } = given;
  const kinds = table.kindsOf(given.schema);
  const description = given.schema.description ?? (kinds.length === 1 ? kinds[0].description : undefined);
  const schema = { ...kinds[0], description, default: given.schema.default };
  const spec = { ...given, schema, initial: given.initial ?? undefined };
  const { type, items, additionalProperties: values, enum: options, "x-entity": kind } = schema;
  if (kinds.length > 1) return union(spec, kinds);
  // A union's tag has one value, so there is nothing to ask.
  if (options?.length === 1 && spec.required) return { view: () => null, read: () => options[0] };
  if (kind) {
    // Where leaving it out and sending null differ, null needs a choice of its own.
    const nobody =
      given.schema.anyOf && schema.default === undefined
        ? [{ id: NOBODY, name: ["creature", "seat"].includes(kind) ? "Nobody" : "None" }]
        : [];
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
  if (schema.prefixItems) return tuple(spec, schema.prefixItems);
  if (type === "array" && typeof items === "object") return array(spec, table.resolve(items));
  if (typeof values === "object") return mapping(spec, values);
  // A type that holds itself would unfold for ever.
  if (!schema.properties || within.includes(kinds[0])) return json(spec);
  const inner = record(table, schema, {
    initial: spec.initial,
    optional: !spec.required,
    within: [...within, kinds[0]],
  });
  return {
    view: () => group(spec, h(".fields", inner.view())),
    read: () => (spec.required || Object.keys(inner.read()).length ? inner.read() : undefined),
  };
}
