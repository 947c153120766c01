/**
 * Numbers a seat's moves, and sends each until a `board` acknowledges it.
 *
 * `tests/transcripts` holds this and Python's `minedash.resend` to one behaviour.
 */

import { MOVE_WINDOW } from "../protocol/constants.js";

/** @import * as P from "../protocol/types.js" */

const RESEND_AFTER_MS = 1000;
const SHORTEST_RESEND_MS = 250;

export class MoveQueue {
  /** @type {P.Move[]} Those past the protocol's window wait their turn. */
  pending = [];
  #send;
  /** @type {string | null} */
  #token = null;
  #race = 0;
  #acknowledged = 0;
  #sentUpTo = 0;
  /** The server would refuse for good any move sent before the board is back in play. */
  #isHeld = true;
  #isDealing = false;
  #cellCount = Infinity;
  #roomHasRace = true;
  #resentAt = -Infinity;
  #timer = 0;

  /** @param {(move: P.Move) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {P.Action} action
   * @param {number} cell
   * @param {number[]} [flags]
   */
  add(action, cell, flags) {
    const seq = this.#acknowledged + this.pending.length + 1;
    /** @type {P.Move} */
    const move = { type: "move", race: this.#race, seq, action, cell };
    this.pending = [...this.pending, flags ? { ...move, flags } : move];
    this.#sendNew();
    if (this.pending.length === 1) this.#resendAfter(RESEND_AFTER_MS);
  }

  /**
   * Goes on from where an earlier page left off.
   * @param {P.Move[]} moves
   * @param {string} token Of the seat that they were made in.
   */
  takeUp(moves, token) {
    this.#token = token;
    this.pending = moves;
    this.#race = moves[0]?.race ?? 0;
    this.#acknowledged = (moves[0]?.seq ?? 1) - 1;
  }

  /** @param {P.ServerMessage} message */
  receive(message) {
    if (message.type === "board") this.#onBoard(message);
    else if (message.type === "room") this.#onRoom(message);
    else if (message.type === "error") this.#onError(message);
    else if (message.type === "availability" && message.available) this.#resend();
    else if (message.type === "welcome") {
      if (this.#token !== null && this.#token !== message.token) this.clear();
      this.#token = message.token;
      this.#isHeld = true;
    }
  }

  disconnect() {
    this.#isHeld = true;
  }

  clear() {
    this.pending = [];
    this.#sentUpTo = this.#acknowledged;
    clearTimeout(this.#timer);
  }

  /** @param {P.BoardView} board */
  #onBoard({ race, seq, cells }) {
    const followsOn = race === this.#race && seq >= this.#acknowledged;
    const hasAdvanced = seq !== this.#acknowledged;
    const wasHeld = this.#isHeld;
    this.pending = followsOn ? this.pending.filter((move) => move.seq > seq) : [];
    if (!followsOn) this.#sentUpTo = seq;
    this.#race = race;
    this.#acknowledged = seq;
    this.#isHeld = cells === null;
    this.#cellCount = cells?.length ?? Infinity;
    this.#roomHasRace = true;
    if (wasHeld) return this.#resend();
    this.#sendNew();
    if (hasAdvanced) this.#resendAfter(RESEND_AFTER_MS);
  }

  /** @param {P.RoomView} room */
  #onRoom({ race, dealing }) {
    this.#roomHasRace = race?.race === this.#race;
    if (!this.#roomHasRace) this.clear();
    // Classic drops any move that comes while the first is waiting for its mines.
    if (this.#isDealing && !dealing) this.#isHeld = true;
    this.#isDealing = dealing;
  }

  /** @param {P.Error} refusal */
  #onError({ code, retry_after_ms, seq }) {
    if (code === "rate_limited") this.#resendAfter(retry_after_ms ?? RESEND_AFTER_MS);
    else if (code === "out_of_sequence") {
      this.#resendAfter(Math.max(0, this.#resentAt + SHORTEST_RESEND_MS - performance.now()));
    } else if (code === "stale_race") this.#keep(() => this.#roomHasRace);
    else if (code === "out_of_turn" && seq) this.#keep(({ action }) => action !== "question");
    else if (code === "out_of_range" || code === "malformed") {
      this.#keep(({ cell }) => Number.isInteger(cell) && cell >= 0 && cell < this.#cellCount);
    }
  }

  /**
   * An error's `seq` may be absent, or from before a renumbering.
   * @param {(move: P.Move) => boolean} isSound
   */
  #keep(isSound) {
    const kept = this.pending.filter(isSound);
    if (kept.length === this.pending.length) return;
    this.pending = kept.map((move, index) => ({ ...move, seq: this.#acknowledged + index + 1 }));
    this.#resend();
  }

  #resend() {
    if (this.pending.length) this.#resentAt = performance.now();
    this.#sentUpTo = this.#acknowledged;
    this.#sendNew();
    this.#resendAfter(RESEND_AFTER_MS);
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
      this.#timer = setTimeout(() => this.#resend(), delayMs);
  }
}
