/**
 * Overrules the roll that was just made: takes it back, and makes it again with the same dice and the GM's outcome.
 *
 * @import { Args, Judged, Outcome } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";
import { rollsOf } from "../state/log.js";
import { button, SMALL } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** How far back to look, past chat and free rolls. */
const LOOK_BACK = 40;
/** What a roll brings about by itself, and will again when it is made again. */
const BY_THE_WAY = ["luck_changed", "doom_changed", "condition_ended"];

/** The events of one command, those aside. @param {Table} table @param {number | undefined} seq */
function entryOf(table, seq) {
  return table.log.events.slice(-LOOK_BACK).filter((each) => each.seq === seq && !BY_THE_WAY.includes(each.type));
}

/** The command that would make this roll again, if its event says enough. @param {Table} table @param {Judged} event @returns {[string, Args] | undefined} */
function commandFor(table, event) {
  const { type, kind, name, attacker, target, attack, creature, dc, secret, declared } = event;
  // The cover that counted may be more than a player declared, and the GM's word would replace the map's.
  const cover = event.cover ?? declared?.cover;
  if (type === "attacked") return ["attack", { ...declared, attacker, target, attack, cover }];
  const alone = entryOf(table, event.seq).length === 1;
  // First aid is told as a plain check, and making it again as one would leave the patient out.
  const maybeFirstAid = name === "medicine" && table.creatures.some(({ status }) => status === "dying");
  if (type !== "checked" || !alone || maybeFirstAid || (kind !== "check" && kind !== "save")) return;
  return [kind, { ...declared, creatures: [creature], [kind === "check" ? "skill" : "ability"]: name, dc, secret }];
}

/** @param {Table} table @param {Judged} event @param {[string, Args]} command @param {Outcome} outcome */
async function overrule(table, event, [command, args], outcome) {
  const faces = entryOf(table, event.seq)
    .flatMap(rollsOf)
    .flatMap(({ dice }) => dice.map(({ face }) => face));
  const overrides = {
    advantage: event.roll?.advantage?.includes("declared"),
    disadvantage: event.roll?.disadvantage?.includes("declared"),
    bonus: event.roll?.modifiers?.find(({ source }) => source === "declared")?.value,
  };
  const open = table.prompts.map(({ id }) => id);
  await table.send("undo", { seq: event.seq });
  const reopened = table.prompts.find(
    ({ id, creature }) => !open.includes(id) && creature === (event.attacker ?? event.creature),
  );
  try {
    if (reopened?.roll) {
      // The d20 stays with the offer of Luck. The answer is given again: what it added, and the dice that followed.
      const added = event.roll?.modifiers?.slice(reopened.roll.modifiers?.length ?? 0) ?? [];
      const [luck, bonus] = ["Luck", "declared"].map((name) => added.find(({ source }) => source === name)?.value);
      const answer = { prompt: reopened.id, choice: String(luck ?? 0), bonus, outcome };
      await table.send("answer", answer, faces.slice(reopened.roll.dice.length));
    } else if (reopened?.kind === "dice")
      await table.send("answer", { prompt: reopened.id, choice: "enter", outcome }, faces);
    else if (reopened)
      await table.send(
        "answer",
        { prompt: reopened.id, choice: event.attack ?? reopened.default ?? "", ...overrides, outcome },
        faces,
      );
    else if (event.reaction)
      throw new Refused("stale", "A standing answer made this attack, so it cannot be made again alone.");
    else {
      const taken = Object.entries({ ...args, ...overrides, outcome }).filter(([name]) => table.takes(command, name));
      await table.send(command, Object.fromEntries(taken), faces);
    }
  } catch (error) {
    await table.send("redo");
    throw error;
  }
}

/** The event that `undo` would take back, and the buttons to overrule it. @param {Table} table */
export function overruling(table) {
  const label = table.view.timeline?.undo?.replace(/…$/, "");
  const first = table.log.events
    .slice(-LOOK_BACK)
    .reverse()
    .find((each) => label && !each.undone && each.text.startsWith(label));
  const event = entryOf(table, first?.seq).at(0);
  if (event?.type !== "attacked" && event?.type !== "checked") return null;
  const command = event.roll && commandFor(table, event);
  if (!command) return null;
  /** @type {Outcome[]} */
  const outcomes = event.type === "attacked" ? ["hit", "miss", "critical"] : ["success", "failure"];
  const stands = event.outcome ?? { true: "success", false: "failure" }[String(event.success)];
  const buttons = h(
    ".overrule",
    { role: "group", "aria-label": "Overrule" },
    "Overrule:",
    outcomes.map(
      (outcome) => outcome !== stands && button(outcome, () => overrule(table, event, command, outcome), SMALL),
    ),
  );
  return { event, buttons };
}
