/** The operator's key, which a server may want before it makes a room. The browser remembers one that worked. */

import { server } from "../state/server.js";
import { recall, remember } from "../state/storage.js";
import { labelled } from "../ui/controls.js";
import { h } from "../ui/dom.js";

export function hostKeyField() {
  const field = h("input", { name: "host_key", type: "password", required: true, initial: recall("host_key", "") });
  return server.host_key && labelled("Host key", field, "Whoever runs this server has it. Players need none.");
}

/** @param {string | undefined} key */
export function keepHostKey(key) {
  if (key) remember("host_key", key);
}
