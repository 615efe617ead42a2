/**
 * Writes TOML values, and finds the lines of a TOML text that the server has accepted. It reads no values.
 *
 * @typedef {object} Line One line, or all those of a value that spans several.
 * @property {"heading" | "value" | "remark"} kind A blank line is a remark too.
 * @property {string} text With its line end.
 * @property {string[]} comments
 * @property {string[]} heading The one that it stands under, or is.
 * @property {string[]} path What it sets. For every line of a `[[list]]` that is the list.
 * @property {boolean} inList
 */

const TOKEN = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[\w-]+|./gs;
/** @type {Record<string, string>} */
const ESCAPES = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** TOML has no null, so what is empty is left out. @param {Record<string, unknown>} table */
export function filled(table) {
  return Object.entries(table).filter(([, value]) => value !== undefined && value !== null);
}

/** @param {string} text */
function quoted(text) {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}

/** @param {string} token */
function unquoted(token) {
  if (token[0] !== '"') return token[0] === "'" ? token.slice(1, -1) : token;
  return token
    .slice(1, -1)
    .replace(/\\(u\w{4}|U\w{8}|.)/g, (_, code) =>
      code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    );
}

/** @param {string[]} path */
export function dotted(path) {
  return path.map((name) => (/^[\w-]+$/.test(name) ? name : quoted(name))).join(".");
}

/** @param {unknown} value @returns {string} */
export function inline(value) {
  if (Array.isArray(value)) return `[${value.map((each) => inline(each ?? "")).join(", ")}]`;
  if (!isTable(value)) return typeof value === "string" ? quoted(value) : String(value);
  const pairs = filled(value).map(([name, each]) => `${dotted([name])} = ${inline(each)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** @param {string[]} path @param {unknown} value */
export function assignment(path, value) {
  const rows = Array.isArray(value) && value.some(isTable) && value.map((row) => `    ${inline(row)},\n`);
  return `${dotted(path)} = ${rows ? `[\n${rows.join("")}]` : inline(value)}`;
}

/** @param {string[]} path @param {string[]} start */
export function beginsWith(path, start) {
  return start.every((name, index) => path[index] === name);
}

/** The tokens of each line. @param {string} text */
function tokenized(text) {
  /** @type {string[][]} */
  const lines = [[]];
  let depth = 0;
  for (const [token] of text.replace(/(?<=[^\n])$/, "\n").matchAll(TOKEN)) {
    lines[lines.length - 1].push(token);
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
    if (token === "\n" && !depth) lines.push([]);
  }
  return lines.slice(0, -1);
}

/** @param {string} text @returns {Line[]} */
export function linesOf(text) {
  /** @type {string[][]} */
  const lists = [];
  /** @type {string[]} */
  let heading = [];
  return tokenized(text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n")).map((tokens) => {
    const comments = tokens.filter((token) => token[0] === "#");
    const code = tokens.filter((token) => token.trim() && token[0] !== "#");
    const kind = !code.length ? "remark" : code[0] === "[" ? "heading" : "value";
    const key = code.slice(0, code.indexOf(kind === "heading" ? "]" : "="));
    const names = key.filter((token) => token !== "[" && token !== ".").map(unquoted);
    if (kind === "heading") heading = names;
    if (kind === "heading" && code[1] === "[") lists.push(names);
    const list = lists.find((each) => beginsWith(heading, each));
    const path = list ?? (kind === "value" ? [...heading, ...names] : heading);
    return { kind, text: tokens.join(""), comments, heading, path, inList: Boolean(list) };
  });
}
