/**
 * The spells and reactions on a sheet: what each does in a line, and what it must be told before it is used.
 *
 * @import { Creature, Reaction, Spell } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Aim, targetOf } from "../state/aim.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { signed, titled } from "../ui/words.js";

/** @param {Partial<Spell & Reaction>} power @param {boolean} [withDc] */
export function powerInWords(power, withDc = true) {
  const { damage, damage_type, healing, effect, save, dc = 10, to_hit, rays = 1, area, cast = "action" } = power;
  const parts = [
    damage && `${rays > 1 ? `${rays} × ` : ""}${damage} ${damage_type ?? ""}`.trim(),
    healing && `heals ${healing}`,
    effect && effect.name.toLowerCase() !== power.name?.toLowerCase() && effect.name,
    typeof to_hit === "number" && `${signed(to_hit)} to hit`,
    save && (withDc ? `${save.toUpperCase()} ${dc}` : `save: ${save}`),
    area && `${area.shape} ${area.size}`,
    power.ac && `${signed(power.ac)} AC`,
    power.trigger && (power.trigger === "spell_cast" ? "when a spell is cast" : `when ${power.trigger}`),
    cast !== "action" && titled(cast).toLowerCase(),
    power.concentration && "concentration",
    power.mana && `${power.mana} mana`,
  ];
  // A line breaks between two parts, and not inside one.
  return parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join(" · ");
}

/** A spell that harms one creature goes at the chosen target. Any other asks for whom or where. @param {Table} table @param {Creature} caster @param {Spell} spell */
function cast(table, caster, { name, area, range, rays = 1, damage, save, to_hit }) {
  const creature = caster.id;
  const send = (/** @type {Partial<Aim>} */ { chosen, at }) =>
    table.roll("cast", { creature, spell: name, targets: chosen, at });
  const harms = Boolean(damage || save || typeof to_hit === "number");
  const [onMap, target] = [table.isOnTheMap(caster), targetOf(table, caster)];
  if (range === 0 && (!area || (area.shape === "burst" && onMap))) return send({});
  if (harms && !area && rays === 1 && target) return send({ chosen: [target.id] });
  const wanted = area && onMap ? { area, onSquare: true } : { most: area ? Infinity : rays, friendly: !harms };
  Aim.begin(table, { title: name, creature, ...wanted }, send);
}

/** @param {Table} table @param {Creature} creature @param {(work: () => unknown) => unknown} [use] Wraps each press. */
export function spellButtons(table, creature, use = (work) => work()) {
  const spells = table.has("cast") ? (table.sheet(creature)?.spells ?? []) : [];
  return spells.map((spell) =>
    button(
      [h("strong", spell.name), " ", h("small", powerInWords(spell, table.takes("save", "dc")))],
      () => use(() => cast(table, creature, spell)),
      { class: "attack spell", allowed: table.may("cast", creature), title: spell.notes || null },
    ),
  );
}

/** Take a reaction unasked: one on the sheet, or without a name the readied action. @param {Table} table @param {Creature} creature @param {string} [reaction] */
export function react(table, creature, reaction) {
  const send = (/** @type {string | undefined} */ target) =>
    table.roll("react", { creature: creature.id, reaction, target });
  const held = !reaction && creature.readied?.spell;
  if (!held) return send(targetOf(table, creature)?.id);
  Aim.begin(table, { title: held, creature: creature.id }, ({ chosen }) => send(chosen[0]));
}
