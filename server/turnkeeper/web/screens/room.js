/**
 * A room's page: connecting, the table, or why there is no way in.
 *
 * @import { Visit } from "../state/visit.js"
 */

import { route } from "../state/route.js";
import { forgetSeat } from "../state/storage.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { plainPage } from "./front.js";
import { signals } from "./signals.js";
import { tableScreen } from "./table.js";

function startAgain() {
  forgetSeat({ room: route.room, seat: route.visit?.connection.seat || location.pathname.split("/")[3] });
  location.assign(`/join/${route.room}`);
}

/** @param {Visit} visit */
export function roomPage({ connection, table }) {
  if (connection.reason) {
    return plainPage(
      "narrow",
      card(
        "No seat",
        {},
        h("h1", "This seat is not open"),
        h("p", { role: "alert" }, connection.reason.message),
        h(".row", h("a.button.primary", { href: "/" }, "Front page"), button("Forget it and join afresh", startAgain)),
      ),
    );
  }
  if (table) return [tableScreen(table), signals(table)];
  const status = connection.state === "reconnecting" ? "The server is not answering. Trying again…" : "Connecting…";
  return plainPage("narrow", card("Connecting", {}, h("h1", "Finding your seat"), h("p", { role: "status" }, status)));
}
