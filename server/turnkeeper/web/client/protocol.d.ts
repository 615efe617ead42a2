/** The parts of the wire protocol that the app reads. The server may send more, which a client ignores. */

export type Role = "gm" | "player" | "spectator";
export type Args = Record<string, unknown>;
/** Entities by key, such as `room` or `creature/ID`. */
export type View = Record<string, any>;

export type Opening =
  | {
      type: "create";
      name: string;
      rulebook?: string;
      options?: Args;
      gm_name?: string;
      sample_party?: boolean;
      host_key?: string;
    }
  | { type: "join"; room: string; name: string; role?: "player" | "spectator" }
  | { type: "resume"; room: string; token: string; since?: string };

export interface Roll {
  dice: { sides: number; face: number; dropped?: boolean; entered?: boolean }[];
  total?: number;
  expr?: string;
  modifiers?: { source: string; value: number }[];
  advantage?: string[];
  disadvantage?: string[];
  label?: string;
}

export interface GameEvent {
  type: string;
  seq: number;
  text: string;
  at?: number;
  undone?: boolean;
  roll?: Roll;
  rolls?: Roll[];
  [field: string]: any;
}

export interface News {
  events: GameEvent[];
  /** The events do not follow on from those given before, so a client drops its log. */
  fresh: boolean;
  /** With `fresh`: what to ask the `history` query for, or null if there is nothing older. */
  before: number | null;
}

export interface Room {
  name: string;
  rulebook: string;
  options: Args;
  locked: boolean;
  paused: boolean;
}

export interface You {
  seat: string;
  role: Role;
  commands: string[];
  creatures: Record<string, string[]>;
}

export interface Seat {
  id: string;
  name: string;
  role: Role;
  real_dice: boolean;
}

/** The fields from `hidden` on are there only for a seat that may see the creature's numbers. */
export interface Creature {
  id: string;
  name: string;
  side: string;
  pc: boolean;
  owner: string | null;
  health: string;
  status: string;
  conditions: { name: string; effect: string; ends: string | null }[];
  engaged: string[];
  hidden?: boolean;
  hp?: number;
  max_hp?: number;
  temp_hp?: number;
  ac?: number;
  exhaustion?: number;
  death_successes?: number;
  death_failures?: number;
  left?: { action: boolean; attacks: number; bonus_action: boolean; reaction: boolean; movement: number };
  standing?: Record<string, string>;
}

export interface Attack {
  name: string;
  to_hit: number;
  damage: string;
  damage_type?: string;
  extra?: { damage: string; damage_type?: string }[];
  reach?: number;
  range?: number;
  notes?: string;
}

export interface Sheet {
  level: number;
  size: string;
  speed: number;
  senses: Record<string, number>;
  other_speeds: Record<string, number>;
  abilities: Record<string, number>;
  checks: Record<string, number>;
  saves: Record<string, number>;
  skills: Record<string, number>;
  proficient: string[];
  attacks: Attack[];
  resistances: string[];
  vulnerabilities: string[];
  immunities: string[];
  condition_immunities: string[];
  traits: { name: string; text: string }[];
}

export interface Encounter {
  round: number;
  order: string[];
  acting: string[];
  active: string | null;
  turn: string;
  initiative: Record<string, number>;
  waiting_for_gm: boolean;
}

export interface Choice {
  id: string;
  label: string;
  detail?: string;
}

/** A seat that is not asked gets the kind `waiting`, with only `seat`, `text` and `deadline`. */
export interface Prompt {
  id: string;
  kind: string;
  seat: string | null;
  text: string;
  deadline: number | null;
  creature?: string | null;
  choices?: Choice[];
  more_choices?: Choice[];
  default?: string;
  dice?: number[];
}

export interface Journey {
  status: string;
  destination: string | null;
  distance: string;
  legs_left: number;
  legs_done: number;
  supplies: number;
  discount: number;
  threat: number;
  dc: number;
  roles: Record<string, string | null>;
  checks: Record<string, { skill: string | null; total: number | null; success: boolean | null }>;
  troubles: { id: string; roll: number; name: string; text: string }[];
}

export interface Listing {
  id: string;
  name: string;
  summary: string;
  hp: number;
  ac: number;
}

export interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  type?: string;
  enum?: (string | number)[];
  default?: unknown;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  propertyNames?: Schema;
  additionalProperties?: Schema | boolean;
  items?: Schema | boolean;
  prefixItems?: Schema[];
  title?: string;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  minItems?: number;
  "x-entity"?: string;
}

/** The answer to the `describe` query. */
export interface Rulebook {
  commands: Record<string, { summary: string; schema: Schema; gm_only: boolean; actor: string | null }>;
  $defs: Record<string, Schema>;
  tables: {
    abilities?: Record<string, string>;
    skills?: Record<string, string>;
    damage_types?: string[];
    conditions?: Record<string, string>;
    distances?: Record<string, { legs: number; supplies: number; cost: number }>;
    roles?: string[];
    standing?: Record<string, string>;
  };
}
