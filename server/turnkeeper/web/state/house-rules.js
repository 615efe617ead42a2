/** House rules as TOML: only what differs from the book. The server merges a table key by key, and replaces a list whole. */

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** TOML has no null, so what is empty is left out. @param {Record<string, unknown>} table */
function filled(table) {
  return Object.entries(table).filter(([, value]) => value !== undefined && value !== null);
}

/** @param {string} text */
function quoted(text) {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}

/** @param {string} name */
function key(name) {
  return /^[\w-]+$/.test(name) ? name : quoted(name);
}

/** @param {unknown} value @returns {string} */
function inline(value) {
  if (Array.isArray(value)) return `[${value.map((each) => inline(each ?? "")).join(", ")}]`;
  if (!isTable(value)) return typeof value === "string" ? quoted(value) : String(value);
  const pairs = filled(value).map(([name, each]) => `${key(name)} = ${inline(each)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** @param {unknown} book @param {unknown} ours @param {string[]} [path] @returns {[path: string[], value: unknown][]} */
export function changes(book, ours, path = []) {
  if (isTable(book) && isTable(ours)) {
    return filled(ours).flatMap(([name, value]) => changes(book[name], value, [...path, name]));
  }
  return ours === undefined || inline(book) === inline(ours) ? [] : [[path, ours]];
}

/** @param {Record<string, unknown>} book @param {Record<string, unknown>} ours */
export function asToml(book, ours) {
  const line = (/** @type {[string[], unknown]} */ [path, value]) => {
    const rows = Array.isArray(value) && value.some(isTable) && value.map((row) => `    ${inline(row)},\n`);
    return `${path.map(key).join(".")} = ${rows ? `[\n${rows.join("")}]` : inline(value)}\n`;
  };
  const sections = Object.keys(ours).flatMap((name) => {
    const lines = changes(book[name], ours[name]).map(line);
    return lines.length ? `[${key(name)}]\n${lines.join("")}` : [];
  });
  return sections.join("\n");
}
