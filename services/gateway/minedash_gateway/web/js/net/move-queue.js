/** Numbers a seat's moves, and sends each until a `board` acknowledges it. */

import { MOVE_WINDOW } from "../protocol/constants.js";

/** @import {Action, BoardView, Error as Refusal, Move} from "../protocol/types.js" */

const RESEND_AFTER_MS = 1000;
const SHORTEST_RESEND_MS = 250;

export class MoveQueue {
  /** @type {Move[]} Those past the protocol's window wait their turn. */
  pending = [];
  #send;
  #race = 0;
  #acknowledged = 0;
  #sentUpTo = 0;
  /** The server would refuse for good any move sent before the board is back in play. */
  #isHeld = true;
  #resentAt = -Infinity;
  #timer = 0;

  /** @param {(move: Move) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Action} action
   * @param {number} cell
   */
  add(action, cell) {
    const seq = this.#acknowledged + this.pending.length + 1;
    this.pending = [...this.pending, { type: "move", race: this.#race, seq, action, cell }];
    this.#sendNew();
    if (this.pending.length === 1) this.#resendAfter(RESEND_AFTER_MS);
  }

  /**
   * Goes on from where an earlier page left off.
   * @param {Move[]} moves
   */
  takeUp(moves) {
    this.pending = moves;
    this.#race = moves[0]?.race ?? 0;
    this.#acknowledged = (moves[0]?.seq ?? 1) - 1;
  }

  /** @param {Pick<BoardView, "race" | "seq" | "cells">} board */
  acknowledge({ race, seq, cells }) {
    const followsOn = race === this.#race && seq >= this.#acknowledged;
    const hasAdvanced = seq !== this.#acknowledged;
    const wasHeld = this.#isHeld;
    this.pending = followsOn ? this.pending.filter((move) => move.seq > seq) : [];
    if (!followsOn) this.#sentUpTo = seq;
    this.#race = race;
    this.#acknowledged = seq;
    this.#isHeld = cells === null;
    if (wasHeld) return this.resend();
    this.#sendNew();
    if (hasAdvanced) this.#resendAfter(RESEND_AFTER_MS);
  }

  /** @param {Pick<Refusal, "code" | "retry_after_ms">} refusal */
  refused({ code, retry_after_ms }) {
    if (code === "rate_limited") this.#resendAfter(retry_after_ms ?? RESEND_AFTER_MS);
    else if (code === "out_of_sequence") {
      this.#resendAfter(Math.max(0, this.#resentAt + SHORTEST_RESEND_MS - performance.now()));
    }
  }

  /** Sends nothing until a board is in play, and then everything again. */
  holdUntilBoard() {
    this.#isHeld = true;
  }

  resend() {
    if (this.pending.length) this.#resentAt = performance.now();
    this.#sentUpTo = this.#acknowledged;
    this.#sendNew();
    this.#resendAfter(RESEND_AFTER_MS);
  }

  clear() {
    this.pending = [];
    this.#sentUpTo = this.#acknowledged;
    clearTimeout(this.#timer);
  }

  #sendNew() {
    if (this.#isHeld) return;
    for (const move of this.pending.slice(0, MOVE_WINDOW)) {
      if (move.seq > this.#sentUpTo) this.#send(move);
      this.#sentUpTo = Math.max(this.#sentUpTo, move.seq);
    }
  }

  /** @param {number} delayMs */
  #resendAfter(delayMs) {
    clearTimeout(this.#timer);
    if (this.pending.length && !this.#isHeld)
      this.#timer = setTimeout(() => this.resend(), delayMs);
  }
}
