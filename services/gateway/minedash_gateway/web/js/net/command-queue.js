/**
 * A seat's commands, each sent under one id until it has a final answer.
 *
 * The server makes a repeat harmless, but keeps no order. So commands that change the room go one
 * at a time: otherwise a `set_options` that was lost could land after the `start_race` that
 * followed it. For the same reason, giving up on one gives up on all that wait behind it.
 *
 * `tests/transcripts` holds this and Python's `minedash.resend` to one behaviour.
 */

/** @import {Command, Error as Refusal, Ping, ServerMessage} from "../protocol/types.js" */

/**
 * After the last two, the command may or may not have taken effect.
 * @typedef {"done" | "refused" | "timed_out" | "seat_lost"} Outcome
 */

/**
 * @typedef {object} Pending
 * @property {number} id
 * @property {Command | Ping} command
 * @property {(outcome: Outcome, reply?: ServerMessage) => void} onSettled
 * @property {number} resendAt
 * @property {number} giveUpAt Infinity until its turn comes.
 */

const RESEND_AFTER_MS = 1000;
/** Counted from when a command's turn comes. */
export const GIVE_UP_AFTER_MS = 15_000;

/** They wait for earlier changes, and hold up nothing. */
const QUERIES = ["get_hint", "get_review", "share_race"];
/** They wait for nothing, and hold up nothing. */
const URGENT = ["leave", "ping"];

export class CommandQueue {
  /** @type {Pending[]} */
  pending = [];
  #send;
  #nextId;
  /** @type {string | null} */
  #token = null;
  #isConnected = false;
  #timer = 0;

  /**
   * @param {(command: Command | Ping) => void} send
   * @param {number} firstId Random, so that no earlier holder of the seat has used it.
   */
  constructor(send, firstId) {
    this.#send = send;
    this.#nextId = firstId;
  }

  /**
   * @param {Command | Ping} command
   * @param {Pending["onSettled"]} onSettled Gets the `done`, answer or error, if there was one.
   */
  add(command, onSettled) {
    this.pending.push({ id: this.#nextId++, command, onSettled, resendAt: 0, giveUpAt: Infinity });
    this.#advance();
  }

  /** @param {ServerMessage} message */
  receive(message) {
    if (message.type === "welcome") {
      if (this.#token !== null && this.#token !== message.token) this.abandon();
      this.#token = message.token;
      this.#isConnected = true;
      this.#resend();
    } else if (message.type === "availability" && message.available) this.#resend();
    else if (message.type === "error" && message.closing) {
      this.disconnect();
      if (message.retry_after_ms === undefined) this.abandon();
    } else if ("id" in message) this.#onReply(message);
  }

  disconnect() {
    this.#isConnected = false;
  }

  abandon() {
    clearTimeout(this.#timer);
    for (const { onSettled } of this.pending.splice(0)) onSettled("seat_lost");
  }

  #inTurn() {
    const first = this.pending.findIndex(changesRoom);
    return this.pending.filter(
      ({ command }, index) => first < 0 || index <= first || URGENT.includes(command.type),
    );
  }

  #resend() {
    for (const each of this.pending) each.resendAt = 0;
    this.#advance();
  }

  /** Time is checked before anything is sent, since a page that has slept is woken late. */
  #advance() {
    const now = performance.now();
    for (const each of this.#inTurn()) if (now >= each.giveUpAt) this.#giveUp(each, "timed_out");
    let wakeAt = Infinity;
    for (const each of this.#inTurn()) {
      each.giveUpAt = Math.min(each.giveUpAt, now + GIVE_UP_AFTER_MS);
      if (now >= each.resendAt) {
        each.resendAt = now + RESEND_AFTER_MS;
        if (this.#isConnected) this.#send({ ...each.command, id: each.id });
      }
      wakeAt = Math.min(wakeAt, each.resendAt, each.giveUpAt);
    }
    clearTimeout(this.#timer);
    if (this.pending.length) this.#timer = setTimeout(() => this.#advance(), wakeAt - now);
  }

  /** @param {ServerMessage & {id?: number}} reply */
  #onReply(reply) {
    const asked = this.pending.find(({ id }) => id === reply.id);
    // A query is settled by its answer, and asked again if that was lost.
    if (!asked || (reply.type === "done" && QUERIES.includes(asked.command.type))) return;
    if (reply.type !== "error") this.#settle(asked, "done", reply);
    else if (reply.retry_after_ms === undefined) this.#settle(asked, "refused", reply);
    else {
      asked.resendAt = performance.now() + reply.retry_after_ms;
      if (asked.resendAt >= asked.giveUpAt) this.#giveUp(asked, "refused", reply);
    }
    this.#advance();
  }

  /**
   * @param {Pending} failed
   * @param {Outcome} outcome
   * @param {Refusal} [refusal]
   */
  #giveUp(failed, outcome, refusal) {
    const inTurn = this.#inTurn();
    const behind = this.pending.filter((each) => changesRoom(failed) && !inTurn.includes(each));
    this.pending = this.pending.filter((each) => !behind.includes(each));
    this.#settle(failed, outcome, refusal);
    for (const { onSettled } of behind) onSettled("timed_out");
  }

  /**
   * @param {Pending} settled
   * @param {Outcome} outcome
   * @param {ServerMessage} [reply]
   */
  #settle(settled, outcome, reply) {
    this.pending = this.pending.filter((each) => each !== settled);
    settled.onSettled(outcome, reply);
  }
}

/** @param {Pending} pending */
function changesRoom({ command }) {
  return !QUERIES.includes(command.type) && !URGENT.includes(command.type);
}
