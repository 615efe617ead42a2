/**
 * What every panel is given: the seat's view in handy forms, the way to send commands, and the few choices that
 * panels share. It knows no rules. What may be done now comes from the server's `you` entity.
 *
 * @import { Connection } from "../client/connection.js"
 * @import { Args, ArgsOf, Creature, Encounter, Journey, Prompt, Room, Rulebook, Schema, Seat, Sheet, You } from "../client/protocol.js"
 * @import { Log } from "./log.js"
 * @typedef {Pick<Connection, "view" | "online" | "state" | "room" | "token" | "seq" | "now" | "command" | "query" | "upload" | "unsent">} Line
 */

const byName = new Intl.Collator("en", { numeric: true });

export class Table {
  /** The creature that was picked to look at, in place of the one whose turn it is. @type {string | null} */
  picked = null;
  /** The creatures that the GM has ticked as targets. @type {Set<string>} */
  ticked = new Set();
  /** Overrides for the next roll. @type {{advantage?: boolean, disadvantage?: boolean, bonus?: number, outcome?: string}} */
  ruling = {};
  /** The area that a narrow screen shows. */
  area = "play";

  /** @param {Line} line @param {Log} log @param {Rulebook} book */
  constructor(line, log, book) {
    this.line = line;
    this.log = log;
    this.book = book;
  }

  get view() {
    return this.line.view;
  }

  /** @returns {Room} */
  get room() {
    return /** @type {Room} */ (this.view.room);
  }

  /** @returns {You} */
  get you() {
    return this.view.you ?? { seat: "", role: "spectator", commands: [], creatures: {} };
  }

  get gm() {
    return this.you.role === "gm";
  }

  /** @returns {Encounter | undefined} */
  get encounter() {
    return this.view.encounter;
  }

  /** @returns {Journey | undefined} */
  get journey() {
    return this.view.journey;
  }

  /** @returns {Prompt[]} */
  get prompts() {
    return this.all("prompt");
  }

  /** @returns {Seat[]} */
  get seats() {
    return this.all("seat").sort((a, b) => byName.compare(a.name, b.name));
  }

  /** The characters first, then by name. @returns {Creature[]} */
  get creatures() {
    return this.all("creature").sort((a, b) => b.pc - a.pc || byName.compare(a.name, b.name));
  }

  /** Those in the fight, in its order. */
  get fighters() {
    return (this.encounter?.order ?? []).flatMap((id) => this.creature(id) ?? []);
  }

  /** Those who may act now. */
  get acting() {
    return (this.encounter?.acting ?? []).flatMap((id) => this.creature(id) ?? []);
  }

  get mine() {
    return Object.keys(this.you.creatures).flatMap((id) => this.creature(id) ?? []);
  }

  get myTurn() {
    return this.acting.some(({ owner }) => owner === this.you.seat);
  }

  /** The creature whose card and sheet are shown. @returns {Creature | undefined} */
  get subject() {
    const candidates = [this.creature(this.picked), ...this.acting, ...this.mine];
    return candidates.find((each) => each && this.controls(each));
  }

  get rollsRealDice() {
    return Boolean(this.room.options.real_dice && this.seat(this.you.seat)?.real_dice);
  }

  /** Every entity of a kind, each with its `id`. @param {string} kind @returns {any[]} */
  all(kind) {
    const keys = Object.keys(this.view).filter((key) => key.startsWith(`${kind}/`));
    return keys.map((key) => this.one(kind, key.slice(kind.length + 1)));
  }

  /** @param {string} kind @param {string | null | undefined} id */
  one(kind, id) {
    const entity = id ? Reflect.get(this.view, `${kind}/${id}`) : undefined;
    return entity && { ...entity, id };
  }

  /** @param {string | null | undefined} id @returns {Creature | undefined} */
  creature(id) {
    return this.one("creature", id);
  }

  /** @param {string | null | undefined} id @returns {Seat | undefined} */
  seat(id) {
    return this.one("seat", id);
  }

  /** @param {Creature} creature @returns {Sheet | undefined} */
  sheet(creature) {
    return this.view[`sheet/${creature.id}`];
  }

  /** @param {Creature} creature */
  controls(creature) {
    return this.gm || creature.id in this.you.creatures;
  }

  /** Whether the server would take a command now. @param {string} command @param {Creature} [creature] */
  may(command, creature) {
    const perCreature = creature && !this.gm && this.book.commands[command]?.actor;
    return (perCreature ? (this.you.creatures[creature.id] ?? []) : this.you.commands).includes(command);
  }

  /** @param {Schema} schema @returns {Schema} */
  resolve(schema) {
    return schema.$ref ? this.book.$defs[schema.$ref.replace("#/$defs/", "")] : schema;
  }

  /** What a value may be, null aside. @param {Schema} schema @returns {Schema[]} */
  kindsOf(schema) {
    const resolved = this.resolve(schema);
    if (resolved.anyOf) return resolved.anyOf.flatMap((each) => this.kindsOf(each));
    return resolved.type === "null" ? [] : [resolved];
  }

  /** The schemas of a command's arguments, by name. @param {string} command */
  argumentsOf(command) {
    return this.resolve(this.book.commands[command]?.schema ?? {}).properties ?? {};
  }

  /** The arguments that tie a command to what is on the screen now. @param {string} command @returns {Args} */
  moment(command) {
    if (command === "undo" || command === "redo") return { seq: this.line.seq };
    return "turn" in this.argumentsOf(command) ? { turn: this.encounter?.turn } : {};
  }

  /**
   * @template {string} Name
   * @param {Name} command @param {ArgsOf<Name>} [args] @param {number[]} [dice]
   */
  send(command, args, dice) {
    return this.line.command(String(command), { ...this.moment(command), ...args }, dice);
  }

  /**
   * Send a command that rolls, using up the overrides for the next roll.
   * @template {string} Name
   * @param {Name} command @param {ArgsOf<Name>} [args] @param {number[]} [dice]
   */
  async roll(command, args, dice) {
    const ruling = this.ruling;
    const taken = Object.entries(ruling).filter(([name, value]) => value && name in this.argumentsOf(command));
    const result = await this.send(String(command), { ...Object.fromEntries(taken), ...args }, dice);
    if (this.ruling === ruling) this.ruling = {};
    return result;
  }

  /** @param {Creature} creature @param {Omit<ArgsOf<"edit_creature">, "creature">} changes */
  edit(creature, changes) {
    return this.send("edit_creature", { creature: creature.id, ...changes });
  }
}
