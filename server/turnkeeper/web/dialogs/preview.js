/**
 * Shows the GM a player's screen, or the shared one, from the view that the server would send it.
 *
 * @import { Line } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { tableScreen } from "../screens/table.js";
import { Log } from "../state/log.js";
import { Table } from "../state/table.js";
import { labelled, oneOf, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";

function refuse() {
  return Promise.reject(new Refused("forbidden", "This is only a preview."));
}

/** @param {Table} table */
export function openPreview(table) {
  const players = () => table.seats.filter(({ role }) => role === "player");
  const { room, online, state } = table.line;
  /** @type {Line} */
  const line = {
    view: {},
    room,
    online,
    state,
    token: "",
    seq: 0,
    now: () => table.line.now(),
    command: refuse,
    query: refuse,
    upload: refuse,
    unsent: 0,
  };
  const seen = new Table(line, new Log(), table.book);
  let seat = players().at(0)?.id ?? "";
  let loaded = "";

  async function refresh() {
    if (!table.seat(seat)) seat = "";
    line.online = table.line.online;
    const wanted = `${seat} ${table.line.seq}`;
    if (wanted === loaded) return;
    loaded = wanted;
    const answer = await table.line.query("preview", { seat: seat || null }).catch(() => null);
    if (!answer || wanted !== loaded) return;
    line.view = answer.view;
    seen.log.add({ events: answer.events, fresh: true, before: null });
    redraw();
  }

  openDialog(
    "What players see",
    () => {
      void refresh();
      return [
        labelled(
          "Through the eyes of",
          select(oneOf("The shared screen", players()), { value: seat, onchange: (field) => (seat = field.value) }),
        ),
        seen.room && h(".preview", { class: seen.you.role !== "spectator" && "phone" }, tableScreen(seen)),
      ];
    },
    "wide",
  );
}
