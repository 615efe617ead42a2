/** Starts the app. */

import { listenForFiles } from "./screens/dropping.js";
import { frontPage, joinPage } from "./screens/front.js";
import { roomPage } from "./screens/room.js";
import { listenForShortcuts } from "./screens/shortcuts.js";
import { followAddress, route } from "./state/route.js";
import { askServer } from "./state/server.js";
import { mount } from "./ui/dom.js";
import { applyTheme } from "./ui/theme.js";

function page() {
  if (route.visit) return roomPage(route.visit);
  document.title = "Turnkeeper";
  return route.room ? joinPage(route.room) : frontPage();
}

function wake() {
  if (!document.hidden) route.visit?.connection.wake();
}

applyTheme();
followAddress();
listenForShortcuts();
listenForFiles();
void askServer();
addEventListener("popstate", followAddress);
for (const name of ["online", "pageshow", "visibilitychange"]) addEventListener(name, wake);
mount(document.body, page);
