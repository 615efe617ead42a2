/**
 * House rules are TOML that holds what differs from the book. The server merges a table key by key, and replaces a
 * list whole.
 *
 * @import { Line } from "./toml.js"
 * @typedef {Record<string, any>} Tables By the name of their file.
 */

import { assignment, beginsWith, dotted, filled, inline, isTable, linesOf } from "./toml.js";

/** @param {unknown} book @param {unknown} ours @param {string[]} [path] @returns {[path: string[], value: unknown][]} */
export function changes(book, ours, path = []) {
  if (isTable(book) && isTable(ours)) {
    return filled(ours).flatMap(([name, value]) => changes(book[name], value, [...path, name]));
  }
  return ours === undefined || inline(book) === inline(ours) ? [] : [[path, ours]];
}

/** @param {Tables} tables @param {string[]} path @returns {unknown} */
function at(tables, path) {
  return path.reduce((value, name) => value?.[name], tables);
}

/** A line with other values, or none. Comments from within a long value go above it. @param {Line} line @param {string[]} values */
function withValues(line, values) {
  const above = [...line.comments];
  const beside = values.length && line.text.endsWith(`${above.at(-1)}\n`) ? ` ${above.pop()}` : "";
  const written = [...above, ...values.map((value, index) => (index ? value : value + beside))];
  return { ...line, text: written.map((each) => `${each}\n`).join("") };
}

/** Under the nearest heading, since TOML lets no other add to its table. @param {Line[]} lines @param {string[]} path @param {unknown} value */
function add(lines, path, value) {
  const fitting = lines.filter(
    (line) => line.kind !== "remark" && !line.inList && line.path[0] === path[0] && beginsWith(path, line.heading),
  );
  let last = fitting.sort((a, b) => a.heading.length - b.heading.length).at(-1);
  if (!last) {
    const heading = path.slice(0, 1);
    const text = `${lines.some((line) => line.text) ? "\n" : ""}[${dotted(heading)}]\n`;
    lines.push((last = { kind: "heading", text, comments: [], heading, path: heading, inList: false }));
  }
  last.text += `${assignment(path.slice(last.heading.length), value)}\n`;
}

/**
 * The GM's text with the editor's changes. Every other line stays as it was written, and so does every comment.
 * @param {string} text @param {Tables} book @param {Tables} inForce What `text` makes of the book. @param {Tables} ours
 */
export function rewritten(text, book, inForce, ours) {
  const isChanged = (/** @type {Line} */ { path }) => inline(at(inForce, path)) !== inline(at(ours, path));
  const differences = (/** @type {string[]} */ path) => changes(at(book, path), at(ours, path), path);
  const old = linesOf(text);
  const lines = old.map((line) => {
    const { kind, heading, path, inList } = line;
    if (kind === "remark" || !isChanged(line)) return line;
    if (inList || at(ours, path) === undefined) return withValues(line, []);
    if (kind === "heading") return line;
    const values = differences(path).map(([key, value]) => assignment(key.slice(heading.length), value));
    return withValues(line, values);
  });
  for (const [path] of changes(inForce, ours)) {
    const hasALine = old.some((line) => line.kind === "value" && !line.inList && beginsWith(path, line.path));
    if (!hasALine) for (const difference of differences(path)) add(lines, ...difference);
  }
  return lines.map((line) => line.text).join("");
}
