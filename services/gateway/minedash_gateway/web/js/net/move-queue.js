/** Numbers a seat's moves, and sends each until a `board` acknowledges it. */

import { MOVE_WINDOW } from "../protocol/constants.js";

/** @import {Action, BoardView, Error as Refusal, Move} from "../protocol/types.js" */

const RESEND_AFTER_MS = 1000;
const SHORTEST_RESEND_MS = 250;

export class MoveQueue {
  /** @type {Move[]} */
  pending = [];
  #send;
  #race = 0;
  #acknowledged = 0;
  #resentAt = -SHORTEST_RESEND_MS;
  #timer = 0;

  /** @param {(move: Move) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Action} action
   * @param {number} cell
   * @returns {boolean} False if too many moves are unanswered to take another.
   */
  add(action, cell) {
    if (this.pending.length >= MOVE_WINDOW) return false;
    const seq = this.#acknowledged + this.pending.length + 1;
    /** @type {Move} */
    const move = { type: "move", race: this.#race, seq, action, cell };
    this.pending.push(move);
    this.#send(move);
    if (this.pending.length === 1) this.#resendAfter(RESEND_AFTER_MS);
    return true;
  }

  /** @param {BoardView} board */
  acknowledge({ race, seq }) {
    const followsOn = race === this.#race && seq >= this.#acknowledged;
    this.pending = followsOn ? this.pending.filter((move) => move.seq > seq) : [];
    if (seq !== this.#acknowledged) this.#resendAfter(RESEND_AFTER_MS);
    this.#race = race;
    this.#acknowledged = seq;
  }

  /** @param {Refusal} refusal */
  refused({ code, retry_after_ms }) {
    if (code === "rate_limited") this.#resendAfter(retry_after_ms ?? RESEND_AFTER_MS);
    else if (code === "out_of_sequence") {
      this.#resendAfter(this.#resentAt + SHORTEST_RESEND_MS - performance.now());
    }
  }

  resend() {
    this.#resentAt = performance.now();
    for (const move of this.pending) this.#send(move);
    this.#resendAfter(RESEND_AFTER_MS);
  }

  clear() {
    this.pending = [];
    clearTimeout(this.#timer);
  }

  /** @param {number} delayMs */
  #resendAfter(delayMs) {
    clearTimeout(this.#timer);
    if (this.pending.length) this.#timer = setTimeout(() => this.resend(), delayMs);
  }
}
