/**
 * This tab's stay at a table: the connection, the log, and the seat kept in the browser for next time.
 *
 * @import { News, Opening } from "../client/protocol.js"
 */

import { Connection, Refused } from "../client/connection.js";
import { redraw } from "../ui/dom.js";
import { Log } from "./log.js";
import { saveSeat } from "./storage.js";
import { Table } from "./table.js";

export class Visit {
  /** There once the welcome and the rulebook have come. @type {Table | null} */
  table = null;
  log = new Log();
  #saved = "";
  #fitting = "";

  /** @param {Opening} opening @param {Uint8Array} [file] */
  constructor(opening, file) {
    this.connection = new Connection(location.origin, opening, file);
    this.connection.listen((news) => this.#hear(news));
  }

  /** House rules and the room's options change what the rulebook has. */
  #followTheBook() {
    const { room, house_rules } = this.connection.view;
    const fitting = JSON.stringify([room?.options, house_rules]);
    if (!room || fitting === this.#fitting) return;
    this.#fitting = fitting;
    this.connection.query("describe").then(
      (book) => {
        if (fitting !== this.#fitting) return;
        if (this.table) this.table.book = book;
        else this.table = new Table(this.connection, this.log, book);
        redraw();
      },
      (error) => {
        if (!(error instanceof Refused)) throw error;
        this.connection.close();
      },
    );
  }

  /** @param {News} news */
  #hear(news) {
    this.log.add(news);
    this.#followTheBook();
    const { room, seat, token, view } = this.connection;
    const own = view[`seat/${seat}`];
    const record = own && { room, seat, token, role: own.role, name: own.name, title: view.room?.name ?? "" };
    if (record && JSON.stringify(record) !== this.#saved) {
      this.#saved = JSON.stringify(record);
      saveSeat(record);
    }
    redraw();
  }
}
