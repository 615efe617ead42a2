/** Light or dark: the device's choice, unless this browser has been told otherwise. */

import { recall, remember } from "../state/storage.js";
import { segments } from "./controls.js";

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  const chosen = recall("theme", "auto");
  document.documentElement.dataset.theme = chosen === "auto" ? (deviceIsDark.matches ? "dark" : "light") : chosen;
}

deviceIsDark.addEventListener("change", applyTheme);

export function themeSwitch() {
  return segments(
    "Theme",
    [
      ["auto", "Auto"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    recall("theme", "auto"),
    (theme) => {
      remember("theme", theme);
      applyTheme();
    },
  );
}
