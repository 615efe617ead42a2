/** Small pieces of English. */

/** "end_turn" as "End turn". @param {string} name */
export function titled(name) {
  const words = name.replaceAll("_", " ").replace(/\b(hp|xp|ac|dc|pc|gm)\b/g, (short) => short.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A rulebook's words as things to choose from. @param {string[]} ids */
export function withTitles(ids) {
  return ids.map((id) => ({ id, name: titled(id) }));
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** @param {number} number @param {string} one @param {string} [many] */
export function counted(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** A room's code in two halves, as it is read aloud. @param {string} code */
export function spaced(code) {
  return `${code.slice(0, 4)} ${code.slice(4)}`;
}

/** A command's description without what only a programmer needs. @param {string} text */
export function forPeople(text) {
  return text.replace(/\sGives `.*/s, "").replace(/`([^`]*)`/g, (_, name) => `“${name.replaceAll("_", " ")}”`);
}
