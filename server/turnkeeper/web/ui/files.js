/**
 * Choosing, sending and saving files.
 *
 * @import { Connection } from "../client/connection.js"
 */

import { Refused } from "../client/connection.js";
import { h, redraw } from "./dom.js";

const MAX_FILE_BYTES = 32 * 2 ** 20;
const PROGRESS_EVERY_MS = 100;

/** @param {Blob} file */
export async function bytesOf(file) {
  if (file.size > MAX_FILE_BYTES) throw new Refused("bad_request", "A file has at most 32 MB.");
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refused("bad_request", "The file cannot be read. If it has changed since you chose it, choose it again.");
  }
}

/** The `onchange` of a file field. @param {(file: File) => unknown} use */
export function takeFile(use) {
  return (/** @type {HTMLInputElement} */ field) => {
    const file = field.files?.[0];
    field.value = ""; // Or choosing the same file again, once it has been put right, would do nothing.
    return file && use(file);
  };
}

/** A place to drop a file, which opens the device's chooser when pressed. @param {string} label @param {File | undefined} chosen @param {(file: File) => unknown} choose */
export function filePicker(label, chosen, choose) {
  return h(
    "label.file-picker",
    { class: chosen && "chosen" },
    h("strong", chosen?.name ?? "Drop a file here, or choose one"),
    chosen && h("small", `${Math.ceil(chosen.size / 1024).toLocaleString("en")} KB`),
    h("input", { type: "file", "aria-label": label, onchange: takeFile(choose) }),
  );
}

/** Long work, with a bar. Without a `share`, the bar only says that something is going on. */
export class Progress {
  #words = "";
  /** @type {number | undefined} */
  #share;

  /** @param {string} words @param {number} [share] */
  show(words, share) {
    [this.#words, this.#share] = [words, share];
    redraw();
  }

  /**
   * @template T
   * @param {Promise<T>} answer @param {() => Pick<Connection, "unsent"> | undefined} line @param {number} size
   */
  async sending(answer, line, size) {
    const look = () => {
      const unsent = line()?.unsent ?? 0;
      if (unsent > 0) this.show("Sending…", Math.max(1 - unsent / size, 0));
      else this.show("The server is reading it…");
    };
    const timer = setInterval(look, PROGRESS_EVERY_MS);
    look();
    try {
      return await answer;
    } finally {
      clearInterval(timer);
      this.show("");
    }
  }

  view() {
    const now = this.#share === undefined ? null : Math.round(this.#share * 100);
    return (
      this.#words &&
      h(
        ".transfer",
        h(".track", { role: "progressbar", "aria-label": this.#words, "aria-valuenow": now, "--share": this.#share }),
        h("small", this.#words),
      )
    );
  }
}

/** @param {string} name @param {BlobPart[]} parts @param {string} type */
export function saveFile(name, parts, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
