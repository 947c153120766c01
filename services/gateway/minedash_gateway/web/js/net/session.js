/** One stay in a room: a store of what the server has said, and the ways to speak to it. */

import { predict } from "../board/cells.js";
import { Store } from "../lib/store.js";
import { toast } from "../ui/toast.js";
import { anchor, hold, STOPPED } from "./clock.js";
import { Connection } from "./connection.js";
import { MoveQueue } from "./move-queue.js";

/** @import * as P from "../protocol/types.js" */
/** @import {Clock} from "./clock.js" */

/**
 * @typedef {object} SessionState
 * @property {"connecting" | "online" | "offline" | "blocked" | "unavailable" | "closed"} link
 * @property {P.Error | null} refusal Why the server closed the link, for good or for now.
 * @property {boolean} outdated The server now hands out another version of this page.
 * @property {P.Welcome | null} welcome
 * @property {P.RoomView | null} room With every `progress` folded in.
 * @property {P.BoardView | null} board
 * @property {string | null} cells The board's cells, with unanswered marks already on.
 * @property {number[]} opening Cells whose uncovering is unanswered.
 * @property {Clock} clock
 */

/**
 * @typedef {object} Request
 * @property {(message: P.ServerMessage) => boolean} isAnswer
 * @property {(answer: P.ServerMessage | Error) => void} settle
 */

const BUILD = document.querySelector("meta[name=build]")?.getAttribute("content");
const ANSWER_WITHIN_MS = 15_000;
const OFFLINE = "You are offline. Try again in a moment.";

/** @type {P.ErrorCode[]} */
const SEAT_IS_GONE = ["room_not_found", "room_closed", "room_unreadable", "bad_token"];

/** @extends {Store<SessionState>} */
export class Session extends Store {
  /** @type {P.Entry} */
  #entry;
  #fallback;
  #connection;
  #moves = new MoveQueue((move) => this.#connection.send(move));
  #awaitsFirstBoard = false;
  /** @type {Set<Request>} */
  #requests = new Set();

  /**
   * @param {P.Entry} entry
   * @param {(lostCode: string) => P.Entry | null} [fallback] Another way in, if the seat is gone.
   */
  constructor(entry, fallback = () => null) {
    super({
      link: "connecting",
      refusal: null,
      outdated: false,
      welcome: null,
      room: null,
      board: null,
      cells: null,
      opening: [],
      clock: STOPPED,
    });
    this.#entry = entry;
    this.#fallback = fallback;
    this.#connection = new Connection({
      entry: () => this.#entry,
      onMessage: (message) => this.#receive(message),
      onDown: (link) => this.#down(link),
    });
  }

  /**
   * Sends once. The result shows in `room`; a refusal is shown to the player.
   * @param {P.Command} command
   */
  send(command) {
    if (!this.#connection.send(command)) toast(OFFLINE);
  }

  /**
   * Sends once and waits for the answer. Rejects with a sentence that can be shown.
   * @template {P.ServerMessage["type"]} Type
   * @param {P.Command} command
   * @param {Type} answerType
   * @returns {Promise<Extract<P.ServerMessage, {type: Type}>>}
   */
  request(command, answerType) {
    return new Promise((resolve, reject) => {
      /** @type {Request} */
      const request = {
        isAnswer: (message) => message.type === answerType,
        settle: (answer) => {
          clearTimeout(timer);
          this.#requests.delete(request);
          if (answer instanceof Error) reject(answer);
          else resolve(/** @type {Extract<P.ServerMessage, {type: Type}>} */ (answer));
        },
      };
      const giveUp = () => request.settle(new Error("The server did not answer. Try again."));
      const timer = setTimeout(giveUp, ANSWER_WITHIN_MS);
      this.#requests.add(request);
      if (!this.#connection.send(command)) request.settle(new Error(OFFLINE));
    });
  }

  /**
   * @param {P.Action} action
   * @param {number} cell
   * @returns {boolean} Whether the move was taken.
   */
  move(action, cell) {
    const { room, board } = this.state;
    if (!board || !this.#moves.add(action, cell)) return false;
    this.set(this.#boardState(room, board));
    return true;
  }

  /** Disconnects. The seat is kept, unless `leave` was sent. */
  close() {
    this.#connection.close();
    this.#moves.clear();
  }

  /** @param {P.ServerMessage} message */
  #receive(message) {
    if (message.type === "welcome") this.#onWelcome(message);
    else if (message.type === "room") this.#onRoom(message);
    else if (message.type === "board") this.#onBoard(message);
    else if (message.type === "progress") this.#onProgress(message);
    else if (message.type === "availability") this.#onAvailability(message);
    else if (message.type === "error") this.#onError(message);
    [...this.#requests].find((request) => request.isAnswer(message))?.settle(message);
  }

  /** @param {P.Welcome} welcome */
  #onWelcome(welcome) {
    const { code, token, build } = welcome;
    this.#entry = token ? { type: "rejoin", code, token } : { type: "watch", code };
    this.#awaitsFirstBoard = true;
    const isSameSeat = token === this.state.welcome?.token;
    if (!isSameSeat) this.#moves.clear();
    const forgotten = isSameSeat ? {} : { room: null, ...this.#boardState(null, null) };
    this.set({ ...forgotten, welcome, link: "online", refusal: null, outdated: build !== BUILD });
  }

  /** @param {P.RoomView} room */
  #onRoom(room) {
    const { board, clock } = this.state;
    const isCurrent = board?.race === room.race?.race;
    if (!isCurrent) this.#moves.clear();
    this.set({
      room,
      clock: room.race ? anchor(clock, room.race) : STOPPED,
      ...this.#boardState(room, isCurrent ? board : null),
    });
  }

  /** @param {P.BoardView} board */
  #onBoard(board) {
    this.#moves.acknowledge(board);
    if (this.#awaitsFirstBoard) this.#moves.resend();
    this.#awaitsFirstBoard = false;
    this.set(this.#boardState(this.state.room, board));
  }

  /** @param {P.Progress} progress */
  #onProgress({ race: number, clock_ms, racers: changed }) {
    const { room, clock } = this.state;
    if (room?.race?.race !== number) return;
    const racers = room.race.racers.map((racer) => ({
      ...racer,
      ...changed.find(({ seat }) => seat === racer.seat),
    }));
    this.set({
      room: { ...room, race: { ...room.race, racers } },
      clock: clock.running ? anchor(clock, { clock_ms, running: true, countdown_ms: null }) : clock,
    });
  }

  /** @param {P.Availability} availability */
  #onAvailability({ available }) {
    const { room, clock } = this.state;
    // The server gives an outage back to a race, but classic's timer stops for nothing.
    const isHeld = !available && room?.race?.mode !== "classic";
    this.set({ link: available ? "online" : "unavailable", clock: hold(clock, isHeld) });
    if (available) this.#moves.resend();
  }

  /** @param {P.Error} refusal */
  #onError(refusal) {
    this.#moves.refused(refusal);
    const [request] = this.#requests;
    if (refusal.closing) this.#onClosing(refusal);
    else if (refusal.seq !== undefined) {
      // The board already shows why other moves fail, or they are sent again.
      if (refusal.code === "no_board") toast(refusal.message);
    } else if (request) request.settle(new Error(refusal.message));
    else toast(refusal.message);
  }

  /** @param {P.Error} refusal */
  #onClosing(refusal) {
    const entry = this.#entry;
    const lostSeat = entry.type === "rejoin" && SEAT_IS_GONE.includes(refusal.code);
    const fallback = lostSeat ? this.#fallback(entry.code) : null;
    if (fallback) {
      this.#entry = fallback;
      this.#connection.reconnectAfter(0);
    } else if (refusal.retry_after_ms !== undefined) {
      this.#connection.reconnectAfter(refusal.retry_after_ms);
      this.#down("offline", refusal);
    } else {
      this.close();
      this.#down("closed", refusal);
    }
  }

  /**
   * @param {SessionState["link"]} link
   * @param {P.Error | null} [refusal]
   */
  #down(link, refusal = null) {
    for (const request of this.#requests) request.settle(new Error(OFFLINE));
    const { room, clock } = this.state;
    this.set({ link, refusal, clock: isAlone(room) ? hold(clock, true) : clock });
  }

  /**
   * @param {P.RoomView | null} room
   * @param {P.BoardView | null} board
   */
  #boardState(room, board) {
    const race = room?.race;
    if (!board?.cells || race?.race !== board.race) return { board, cells: null, opening: [] };
    return { board, ...predict(board.cells, race.width, this.#moves.pending) };
  }
}

/**
 * Whether the solo rules apply, under which the game waits for a player who is not looking.
 * @param {P.RoomView | null} room
 */
export function isAlone(room) {
  return room?.race?.mode === "solo" || room?.race?.mode === "challenge";
}
