/** One player's socket: the latest views, and ways to wait for an answer. It never reconnects. */

import { WebSocket } from "k6/experimental/websockets";
import { clearInterval, setInterval } from "k6/timers";

/** @import {BoardView, RoomView, ServerMessage, Welcome} from "protocol" */

const OPEN = 1;
const RESEND_MS = 1000;
const MOST_SILENT_SECONDS = 10;

export class Player {
  /**
   * @param {string} address
   * @param {object} entry
   */
  constructor(address, entry) {
    /** @type {Welcome | null} */
    this.welcome = null;
    /** @type {RoomView | null} */
    this.room = null;
    /** @type {BoardView | null} */
    this.board = null;
    /** @type {string | null} */
    this.failure = null;
    this.lastId = 0;
    this.doneId = 0;
    /** @type {Set<() => void>} */
    this.waiters = new Set();

    this.socket = new WebSocket(address);
    this.socket.onopen = () => this.send({ ...entry, protocol: 1, bot: true });
    this.socket.onmessage = (event) => this.receive(JSON.parse(String(event?.data)));
    this.socket.onerror = (event) => this.fail(`The socket failed: ${event?.error}`);
    this.socket.onclose = () => this.fail("The socket closed.");
  }

  /**
   * The first true value of `condition`, which is tried after every message.
   * @template T
   * @param {() => T} condition
   * @returns {Promise<NonNullable<T>>}
   */
  until(condition) {
    return new Promise((resolve, reject) => {
      const check = () => {
        const value = condition();
        if (value) resolve(value);
        else if (this.failure) reject(new Error(this.failure));
        else return;
        this.waiters.delete(check);
      };
      this.waiters.add(check);
      check();
    });
  }

  /** @param {object} command */
  command(command) {
    const id = ++this.lastId;
    return this.request({ ...command, id }, () => this.doneId >= id);
  }

  /**
   * @param {BoardView} board
   * @param {number} cell
   */
  uncover({ race, seq }, cell) {
    const move = { type: "move", race, seq: seq + 1, action: "uncover", cell };
    return this.request(move, () => this.board?.seq === move.seq);
  }

  leave() {
    if (this.welcome) this.send({ type: "leave" });
    this.fail("The player has left.");
    this.socket.close();
  }

  /**
   * Sends it until it is answered. Its `id` or `seq` makes a repeat harmless.
   * @param {object} message
   * @param {() => boolean} isAnswered
   */
  async request(message, isAnswered) {
    let seconds = 0;
    const timer = setInterval(() => {
      if (++seconds < MOST_SILENT_SECONDS) this.send(message);
      else this.fail(`No answer to ${JSON.stringify(message)}`);
    }, RESEND_MS);
    this.send(message);
    await this.until(isAnswered).finally(() => clearInterval(timer));
  }

  /** @param {object} message */
  send(message) {
    if (this.socket.readyState === OPEN) this.socket.send(JSON.stringify(message));
  }

  /** @param {ServerMessage} message */
  receive(message) {
    if (message.type === "welcome") this.welcome = message;
    else if (message.type === "room") this.room = message;
    else if (message.type === "board") this.board = message;
    else if (message.type === "done") this.doneId = Math.max(this.doneId, message.id);
    else if (message.type === "error" && isFinal(message)) this.fail(message.message);
    for (const check of this.waiters) check();
  }

  /** @param {string} why */
  fail(why) {
    this.failure ??= why;
    for (const check of this.waiters) check();
  }
}

/**
 * After any other, a move is either answered by a board or sent again.
 * @param {Extract<ServerMessage, {type: "error"}>} error
 */
function isFinal({ closing, seq, retry_after_ms }) {
  return closing || (seq === undefined && retry_after_ms === undefined);
}
