/**
 * Links to hand to other devices, each with its QR code.
 *
 * @import { Table } from "../state/table.js"
 */

import { askServer, joinLink, onlyThisComputer, privateLink, server, watchLink } from "../state/server.js";
import { button, labelled, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { component, h, redraw } from "../ui/dom.js";
import { spaced } from "../ui/words.js";

const QUIET_ZONE = 3;

class Link extends HTMLElement {
  #link = "";
  /** The QR code, as rows of 0 and 1. @type {string[]} */
  #rows = [];
  #copied = false;

  /** @param {string} link */
  async #load(link) {
    [this.#link, this.#rows, this.#copied] = [link, [], false];
    const response = await fetch("/qr.json", { headers: { "Turnkeeper-Link": link } }).catch(() => null);
    const rows = response?.ok ? await response.json() : [];
    if (link === this.#link) this.#rows = rows;
    redraw();
  }

  /** `navigator.clipboard` is missing over plain HTTP, and the older way works everywhere. */
  #copy() {
    this.querySelector("input")?.select();
    this.#copied = document.execCommand("copy");
  }

  /** @param {{link: string, label: string, code?: string}} input */
  view({ link, label, code }) {
    if (link !== this.#link) void this.#load(link);
    const squares = this.#rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
    );
    const side = this.#rows.length + 2 * QUIET_ZONE;
    return [
      h(
        "svg.qr",
        { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, role: "img", "aria-label": `QR code: ${label}` },
        h("path", { d: squares.join("") }),
      ),
      h(
        ".stack",
        code && h("p", h("span.eyebrow", "Room code"), h("span.room-code", spaced(code))),
        h(
          ".row.tight",
          h("input", { value: link, readonly: true, "aria-label": label, onfocus: (field) => field.select() }),
          button(this.#copied ? "Copied" : "Copy", () => this.#copy()),
        ),
        onlyThisComputer() &&
          h(
            "p.note",
            "This link works only on this computer. For phones, start the server with ",
            h("code", "--host 0.0.0.0"),
            ".",
          ),
        server.lan.length > 1 &&
          labelled(
            "This computer’s address",
            select(
              server.lan.map((origin) => [origin, origin]),
              {
                value: server.origin,
                onchange: (field) => (server.origin = field.value),
              },
            ),
          ),
      ),
    ];
  }
}

const linkCard = component("tk-link", Link);

/** @param {Table} table */
export function invitation({ line }) {
  return linkCard({ link: joinLink(line.room), label: "Link to join", code: line.room });
}

/** @param {Table} table */
export function openInvite(table) {
  void askServer();
  openDialog("Invite players", () => [
    invitation(table),
    h(
      "p.note",
      "For a TV or a stream, open ",
      h("a", { href: watchLink(table.line.room), target: "_blank" }, "the shared screen"),
      ". It shows only what every player may see.",
    ),
  ]);
}

/** @param {string} room @param {string} token @param {string} [whose] */
export function openPrivateLink(room, token, whose = "your") {
  openDialog("Private link", () => [
    h(
      "p",
      `Open this on another device to take ${whose} seat there. Anyone who has it can play that seat, so show it to nobody else.`,
    ),
    linkCard({ link: privateLink(room, token), label: "Private link" }),
  ]);
}
