/**
 * The GM's pool of Doom, which the whole table can see, and the ways to spend it.
 *
 * @import { Table } from "../state/table.js"
 */

import { button, filledIn, iconButton, labelled, oneOf, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, titled } from "../ui/words.js";

/** @param {Table} table */
function openDoom(table) {
  let target = table.subject?.id ?? "";
  const award = (/** @type {number} */ tokens) => table.send("award_doom", { tokens });
  const step = { class: "square", "data-repeats": true };

  /** @param {HTMLFormElement} form */
  function spend(form) {
    const { reason, tokens } = filledIn(form);
    return table.send("spend_doom", { reason, tokens: Number(tokens) });
  }

  openDialog("Doom", (close) => {
    const held = table.view.doom?.tokens ?? 0;
    const presets = Object.entries(table.book.tables.doom_presets ?? {}).map(([preset, { tokens, text, boosts }]) =>
      button(
        [h("strong", titled(preset), h("span.badge.secret", counted(tokens, "token"))), " ", h("small", text)],
        () => table.send("spend_doom", { preset, target: (boosts?.length && target) || undefined }).then(close),
        { class: "quiet", allowed: tokens <= held },
      ),
    );
    return [
      h(
        ".row.place.doom-count",
        iconButton("minus", "One less", () => award(-1), step),
        h("strong", { role: "status" }, counted(held, "token")),
        iconButton("plus", "One more", () => award(1), step),
      ),
      labelled(
        "Whose roll it changes",
        select(oneOf("Choose…", table.creatures), { value: target, onchange: (field) => (target = field.value) }),
      ),
      h(".listing.place", presets),
      h(
        "form.row.tight.doom-other",
        { onsubmit: (form) => spend(form).then(close) },
        labelled("Something else", h("input", { name: "reason", required: true, maxlength: 300, autocomplete: "off" })),
        labelled("Tokens", h("input", { name: "tokens", type: "number", min: 1, initial: 1, required: true })),
        submit("Spend"),
      ),
    ];
  });
}

/** @param {Table} table */
export function doomPool(table) {
  const { doom } = table.view;
  if (!doom) return null;
  const words = [icon("skull"), h("span.doom-word", "Doom "), doom.tokens];
  return table.gm ? button(words, () => openDoom(table), { class: "doom small" }) : h("p.doom", words);
}
