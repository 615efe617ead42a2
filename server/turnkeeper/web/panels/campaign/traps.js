/**
 * Traps: the GM lays and springs them, and the party looks for them and disarms those that it finds.
 *
 * @import { Trap } from "../../client/campaign.js"
 * @import { Table } from "../../state/table.js"
 */

import { openCommand } from "../../dialogs/command.js";
import {
  button,
  checkbox,
  filledIn,
  labelled,
  QUIET,
  select,
  SMALL,
  submit,
  ticks,
  withoutBlanks,
} from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { signed, titled } from "../../ui/words.js";
import { figures, party } from "./party.js";

/** @param {Table} table */
function openLaying(table) {
  /** @param {HTMLFormElement} form */
  function lay(form) {
    const { name, severity, magical, near, ...rest } = filledIn(form);
    const words = withoutBlanks(rest);
    return table.send("add_trap", { name, severity, magical: Boolean(magical), near: Boolean(near), ...words });
  }

  /** @param {string} name @param {string[]} values @param {(value: string) => string} [label] */
  const pick = (name, values, label = titled) =>
    select(
      values.map((each) => [each, label(each)]),
      { name },
    );
  const { abilities = {}, damage_types = [] } = table.book.tables;
  openDialog("Lay a trap", (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => lay(form).then(close) },
      h(
        ".fields",
        labelled("Name", h("input", { name: "name", required: true, maxlength: 80, autofocus: true })),
        labelled("Severity", pick("severity", figures(table).severities)),
        labelled(
          "It calls for",
          pick("save", ["", ...Object.keys(abilities)], (each) =>
            each ? `A ${each.toUpperCase()} save` : "An attack",
          ),
        ),
        labelled(
          "Damage type",
          pick("damage_type", ["", ...damage_types], (each) => titled(each || "none")),
        ),
      ),
      labelled("What sets it off", h("input", { name: "note", maxlength: 300 }), "Only you see this."),
      h(
        ".row",
        checkbox("Magical", { name: "magical" }),
        checkbox("The party is near it", { name: "near", initial: true }),
      ),
      h(".row", submit("Lay it")),
    ),
  );
}

/** @param {Table} table @param {Trap} trap */
function openSpringing(table, trap) {
  const targets = new Set(table.ticked);
  const living = table.creatures.filter(({ status }) => status !== "dead");
  /** @param {HTMLFormElement} form */
  const spring = (form) =>
    table.roll("spring_trap", { trap: trap.id, targets: [...targets], reckless: "reckless" in filledIn(form) });
  openDialog(trap.name, (close) =>
    h(
      "form.stack",
      { onsubmit: (form) => spring(form).then(close) },
      ticks("It catches", living, targets),
      table.view.doom && checkbox("They were reckless: gain a Doom", { name: "reckless" }),
      h(".row", submit("Spring it", { disabled: !targets.size })),
    ),
  );
}

/** @param {Table} table @param {Trap} trap */
function gmsTools(table, trap) {
  const { id, status, found, near, dc, find_dc, disarm_dc, to_hit, save, damage, damage_type, note } = trap;
  const given = { trap: id };
  const current = { dc, find_dc, disarm_dc, to_hit, damage, damage_type, note, name: trap.name };
  const strike = save ? `${save.toUpperCase()} save ${dc}` : `${signed(to_hit ?? 0)} to hit`;
  const harm = [damage, damage_type].filter(Boolean).join(" ");
  const armed = status === "armed";
  return [
    h("p.note", `${strike}, ${harm}. DC ${find_dc} to find, ${disarm_dc} to disarm. ${note ?? ""}`),
    h(
      ".row",
      armed && button("Spring", () => openSpringing(table, trap), SMALL),
      armed &&
        button("Disarm…", () => openCommand(table, "disarm_trap", { given, only: ["creature", "skill"] }), SMALL),
      !armed && button("Arm again", () => table.send("edit_trap", { ...given, status: "armed" }), SMALL),
      button(found ? "Hide" : "Reveal", () => table.send("edit_trap", { ...given, found: !found }), QUIET),
      button("Change", () => openCommand(table, "edit_trap", { given, current, only: Object.keys(current) }), QUIET),
      button("Remove", () => table.send("remove_trap", given), QUIET),
      !found && checkbox("Near", { checked: near, onchange: () => table.send("edit_trap", { ...given, near: !near }) }),
    ),
  ];
}

/** @param {Table} table @param {Trap} trap */
function trapItem(table, trap) {
  const { id, name, status, magical, found } = trap;
  const { subject } = table;
  return h(
    "li",
    { key: id },
    h(
      ".row",
      h("strong", name),
      h("span.badge", titled(status)),
      magical && h("span.badge", "Magical"),
      found === false && h("span.badge.secret", "Hidden"),
      h("span.grow"),
      !table.gm &&
        subject &&
        status === "armed" &&
        button("Disarm", () => table.roll("disarm_trap", { creature: subject.id, trap: id }), SMALL),
    ),
    table.gm && gmsTools(table, trap),
  );
}

/** @param {Table} table */
export function trapsPage(table) {
  /** @type {Trap[]} */
  const traps = table.all("trap").sort((a, b) => a.name.localeCompare(b.name));
  const creatures = (table.gm ? party(table) : [table.subject ?? []].flat()).map(({ id }) => id);
  return [
    traps.length > 0
      ? h(
          "ul.notes",
          traps.map((trap) => trapItem(table, trap)),
        )
      : h("p.note", table.gm ? "The players see a trap only once it is found." : "No trap has been found."),
    h(
      ".row.place",
      table.gm && button("Lay a trap", () => openLaying(table), { class: "primary" }),
      table.gm
        ? [
            button("Passive Perception", () => table.send("find_traps", { creatures, passive: true })),
            button("Everyone searches", () => table.roll("find_traps", { creatures })),
          ]
        : [
            button("Look for traps", () => table.roll("find_traps", { creatures })),
            button("Look for magical ones", () => table.roll("find_traps", { creatures, skill: "arcana" })),
          ],
    ),
  ];
}
