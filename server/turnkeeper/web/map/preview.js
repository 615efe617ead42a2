/**
 * A question that the map keeps asking the server, such as where a path would go.
 *
 * @import { Queries } from "../client/protocol.js"
 * @import { Table } from "../state/table.js"
 */

import { Refused } from "../client/connection.js";

/** @template {"reachable" | "route" | "area"} Name */
export class Preview {
  #asked = "";
  #waiting = false;
  /** @type {Record<string, any> | undefined} */
  #answer;

  /** @param {Name} name @param {() => void} answered */
  constructor(name, answered) {
    this.name = name;
    this.answered = answered;
  }

  /**
   * The latest answer, which stands until the next comes. One question is out at a time, however fast a hand moves.
   * @param {Table} table @param {Queries[Name] | false | null | undefined} args
   */
  of(table, args) {
    const question = args ? JSON.stringify([args, table.line.seq]) : "";
    if (!args) [this.#asked, this.#answer] = ["", undefined];
    else if (question !== this.#asked && !this.#waiting) void this.#ask(table, args, question);
    return this.#answer;
  }

  /** @param {Table} table @param {Queries[Name]} args @param {string} question */
  async #ask(table, args, question) {
    [this.#asked, this.#waiting] = [question, true];
    const answer = await table.line.query(this.name, args).catch((error) => {
      if (!(error instanceof Refused)) reportError(error);
      return undefined;
    });
    this.#waiting = false;
    if (this.#asked) this.#answer = answer;
    this.answered();
  }
}
