// The Node peers' toy rules: one weapon, no conditions, no reactions, no turn order and no undo.

import { randomInt } from "node:crypto";
import { Redis } from "ioredis";

const HP = 1_000_000;
const redis = new Redis(process.env.REDIS_URL, { enableAutoPipelining: true });

export function newGame(code) {
  const creatures = new Map();
  for (let n = 0; n < 12; n++) {
    const owner = n < 5 ? `P${n}` : null;
    creatures.set(`c${n}`, { id: `c${n}`, name: `${owner ? "Hero" : "Orc"} ${n}`, owner, hp: HP, ac: 13 });
  }
  return { code, seq: 0, creatures };
}

export const health = (hp) => (hp === HP ? "unhurt" : hp * 2 > HP ? "hurt" : "bloodied");

/** Checks, rolls and stores an attack. Gives its log entry once Redis has it, and throws to refuse it. */
export async function attack(game, seat, command) {
  const attacker = game.creatures.get(command?.attacker);
  const target = game.creatures.get(command?.target);
  if (!attacker || !target || command.attack !== "Sword") throw new Error("There is no such creature or attack.");
  if (seat !== "GM" && attacker.owner !== seat) throw new Error(`${attacker.name} is not yours.`);
  const roll = randomInt(1, 21) + 5;
  const damage = roll >= target.ac ? randomInt(1, 9) + 3 : 0;
  target.hp = Math.max(target.hp - damage, 0);
  const text = `${attacker.name} attacks ${target.name} with Sword: ${damage ? "a hit" : "a miss"}.`;
  const entry = { seq: ++game.seq, attacker: attacker.id, target: target.id, text, roll, damage, hp: target.hp };
  await redis.xadd(`log:${game.code}`, "*", "e", JSON.stringify(entry));
  return entry;
}
