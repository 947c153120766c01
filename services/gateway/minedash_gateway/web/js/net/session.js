/** One stay in a room: the link, the queues that resend, and a store of what the server has said. */

import { flagsRound } from "../board/cells.js";
import { Problem, report } from "../lib/problems.js";
import { Store } from "../lib/store.js";
import { CommandQueue } from "./command-queue.js";
import { Connection } from "./connection.js";
import { RoundTrips } from "./lookahead.js";
import { MoveQueue } from "./move-queue.js";
import {
  CONNECTING,
  offlineClock,
  withAvailability,
  withPrediction,
  withProgress,
  withRoom,
} from "./session-state.js";

/** @import * as P from "../protocol/types.js" */
/** @import {SessionState} from "./session-state.js" */

const BUILD = document.querySelector("meta[name=build]")?.getAttribute("content");

/** @type {P.ErrorCode[]} */
const SEAT_IS_GONE = ["room_not_found", "room_closed", "room_unreadable", "bad_token"];
/** @type {P.ErrorCode[]} For a second tap, or one that another player's got ahead of. */
const OVERTAKEN = ["out_of_turn", "out_of_range"];
/** @type {P.ErrorKey[]} These are out of turn too, but nothing on the screen says why. */
const MATCH_REFUSALS = ["match_running", "nobody_to_race", "last_of_team", "needs_two_teams"];
/** @type {P.ErrorKey[]} A cheer that is refused is not worth a word. */
const LOST_CHEER = ["cheered_too_often", "still_racing"];

/** @extends {Store<SessionState>} */
export class Session extends Store {
  /** @type {P.Entry} */
  #entry;
  #fallback;
  #connection;
  #moves = new MoveQueue((move) => this.#connection.send(move));
  /** @type {P.Move[]} Unanswered in a room that has gone, and to be made again in the new one. */
  #carried = [];
  #hasOfflineMoves = false;
  /** So that a rival's board which was already on its way does not come back. */
  #hasStoppedFollowing = false;
  #roundTrips = new RoundTrips();
  /** @type {{seq: number, at: number} | null} A move that waited behind no other. */
  #timedMove = null;
  #commands = new CommandQueue(
    (command) => this.#connection.send(command),
    crypto.getRandomValues(new Uint32Array(1))[0],
  );

  /**
   * @param {P.Entry} entry
   * @param {(lost: P.Rejoin, why: P.Error) => P.Entry | null} [fallback] Another way in, if the
   *   seat is gone.
   */
  constructor(entry, fallback = () => null) {
    super(CONNECTING);
    this.#entry = entry;
    this.#fallback = fallback;
    this.#connection = new Connection({
      entry: () => this.#entry,
      onMessage: (message) => this.#receive(message),
      onRoundTrip: (ms) => this.#onRoundTrip(ms),
      onDown: (link) => this.#down(link),
    });
  }

  /**
   * Sends until it is answered. The result shows in `room`; a failure is reported.
   * @param {P.Command} command
   * @param {(problem: Problem) => void} [onRefused] Is told of a refusal, instead of the player.
   * @returns {boolean} Whether there was a socket to send it on.
   */
  send(command, onRefused) {
    if (!this.#connection.isOpen) {
      this.#fail(new Problem("offline"));
      return false;
    }
    // The gateway itself repeats the latest `set_page_hidden`, so that must not wait in line.
    if (command.type === "set_page_hidden" || !this.state.welcome?.command_ids) {
      this.#connection.send(command);
    } else if (!this.#isSecondStart(command)) {
      this.#commands.add(command, (outcome, reply) => {
        if (reply?.type === "error" && onRefused) onRefused(Problem.of(reply));
        else if (reply?.type === "error") this.#reportRefusal(reply);
        else if (outcome === "timed_out") this.#fail(new Problem("no_answer"));
      });
    }
    return true;
  }

  /**
   * Sends until it is answered, and gives the answer. Rejects with a `Problem`.
   * @template {P.ServerMessage["type"]} Type
   * @param {P.Command} command
   * @param {Type} answerType "room" for a command that has no answer of its own.
   * @returns {Promise<Extract<P.ServerMessage, {type: Type}>>}
   */
  request(command, answerType) {
    return new Promise((resolve, reject) => {
      if (!this.#connection.isOpen) return reject(new Problem("offline"));
      this.#commands.add(command, (outcome, reply) => {
        const answer = answerType === "room" ? this.state.room : reply;
        if (outcome === "done")
          resolve(/** @type {Extract<P.ServerMessage, {type: Type}>} */ (answer));
        else if (reply?.type === "error") reject(Problem.of(reply));
        else reject(new Problem(outcome === "timed_out" ? "no_answer" : "offline"));
      });
    });
  }

  /**
   * @param {P.Action} action
   * @param {number} cell
   */
  move(action, cell) {
    const { room, board, cells } = this.state;
    const isSharedChord = action === "chord" && board?.authors && cells;
    const flags = isSharedChord ? flagsRound(cells, room?.race?.width ?? 1, cell) : undefined;
    this.#moves.add(action, cell, flags);
    const [first, second] = this.#moves.pending;
    if (!second) this.#timedMove = { seq: first.seq, at: performance.now() };
    this.#setPredicted(this.state);
  }

  /** @param {number | null} seat Whose board to watch, or null for nobody's. */
  follow(seat) {
    this.#hasStoppedFollowing = seat === null;
    if (seat === null) this.set({ rival: null });
    if (seat !== null || this.#connection.isOpen) this.send({ type: "follow", seat });
  }

  /**
   * Sent once: a cheer that came late would be for something else.
   * @param {P.CheerKind} cheer
   */
  cheer(cheer) {
    this.#connection.send({ type: "cheer", cheer });
  }

  /** @param {P.Move[]} moves That an earlier page left unanswered, in the seat being rejoined. */
  takeUp(moves) {
    if (this.#entry.type !== "rejoin") return;
    this.#moves.takeUp(moves, this.#entry.token);
    this.set({ unanswered: moves });
  }

  /** Has every listener run again, for a change that only the page knows of. */
  redraw() {
    this.set({});
  }

  /** Disconnects. The seat is kept, unless `leave` was sent. */
  close() {
    this.#connection.close();
    this.#moves.clear();
    this.#commands.abandon();
  }

  /**
   * The room refuses most second taps. But a Start that had to wait might come after a short game,
   * and deal another.
   * @param {P.Command} command
   */
  #isSecondStart({ type }) {
    return (
      type === "start_race" && this.#commands.pending.some((each) => each.command.type === type)
    );
  }

  /** @param {P.ServerMessage} message */
  #receive(message) {
    const unanswered = this.#moves.pending;
    this.#moves.receive(message);
    this.#commands.receive(message);
    if (message.type === "welcome") this.#onWelcome(message, unanswered);
    else if (message.type === "room") this.#onRoom(message, unanswered);
    else if (message.type === "board") this.#onBoard(message);
    else if (message.type === "progress") this.#setPredicted(withProgress(this.state, message));
    else if (message.type === "rival_board") this.#onRivalBoard(message);
    else if (message.type === "cheers") this.set({ cheers: message.cheers });
    else if (message.type === "announcement") this.set({ notice: message.notice });
    else if (message.type === "availability") this.set(withAvailability(this.state, message));
    else if (message.type === "error") this.#onError(message);
  }

  /**
   * @param {P.Welcome} welcome
   * @param {P.Move[]} unanswered Before it came.
   */
  #onWelcome(welcome, unanswered) {
    const { code, token, build, notice = null } = welcome;
    this.#hasOfflineMoves = unanswered.length > 0;
    if (this.#entry.type === "restore") this.#carried = unanswered;
    this.#entry = token ? { type: "rejoin", code, token } : { type: "watch", code };
    const isSameSeat = token === this.state.welcome?.token;
    const forgotten = isSameSeat ? {} : { room: null, board: null, rival: null };
    const outdated = build !== BUILD;
    const news = { ...forgotten, welcome, notice, refusal: null, outdated };
    this.#setPredicted({ ...this.state, ...news, link: "online" });
    if (this.#roundTrips.areLong) this.#askForLookahead();
  }

  /** @param {number} ms */
  #onRoundTrip(ms) {
    if (this.#roundTrips.add(ms)) this.#askForLookahead();
  }

  /** The gateway repeats this for as long as the socket lasts. Release 1.0 would refuse it. */
  #askForLookahead() {
    const { token, command_ids } = this.state.welcome ?? {};
    if (token && command_ids) this.#connection.send({ type: "set_lookahead", on: true });
  }

  /**
   * @param {P.RoomView} room
   * @param {P.Move[]} unanswered Before it came.
   */
  #onRoom(room, unanswered) {
    if (unanswered.length > this.#moves.pending.length) this.#loseOfflineMoves();
    this.#setPredicted(withRoom(this.state, room));
  }

  /** @param {P.BoardView} board */
  #onBoard(board) {
    if (this.#timedMove && board.seq >= this.#timedMove.seq) {
      this.#onRoundTrip(performance.now() - this.#timedMove.at);
      this.#timedMove = null;
    }
    for (const { action, cell } of this.#carried.splice(0)) this.#moves.add(action, cell);
    if (!this.#moves.pending.length) this.#hasOfflineMoves = false;
    this.#setPredicted({ ...this.state, board });
  }

  /** @param {P.RivalBoard} rival */
  #onRivalBoard(rival) {
    if (!this.#hasStoppedFollowing && rival.race === this.state.room?.race?.race)
      this.set({ rival });
  }

  /** @param {P.Error} refusal */
  #onError(refusal) {
    if (refusal.closing) this.#onClosing(refusal);
    else if (refusal.seq !== undefined) {
      this.#setPredicted(this.state);
      // The board already shows why other moves fail, or they are sent again.
      if (refusal.code === "no_board") report(Problem.of(refusal));
      if (["frozen", "paused", "not_racing"].includes(refusal.code)) this.#loseOfflineMoves();
    } else if (refusal.id === undefined && !LOST_CHEER.includes(refusal.key)) {
      this.#reportRefusal(refusal);
    }
  }

  /** @param {P.Error} refusal */
  #reportRefusal(refusal) {
    const isQuiet = OVERTAKEN.includes(refusal.code) && !MATCH_REFUSALS.includes(refusal.key);
    this.#fail(isQuiet ? null : Problem.of(refusal));
  }

  #loseOfflineMoves() {
    if (this.#hasOfflineMoves) report(new Problem("moves_too_late"));
    this.#hasOfflineMoves = false;
  }

  /**
   * A command has come to nothing, so any switch that was flipped for it has to be drawn again.
   * @param {Problem | null} why
   */
  #fail(why) {
    if (why) report(why);
    queueMicrotask(() => this.redraw());
  }

  /** @param {P.Error} refusal */
  #onClosing(refusal) {
    const entry = this.#entry;
    const lostSeat = entry.type === "rejoin" && SEAT_IS_GONE.includes(refusal.code);
    // A room that an operator closed is not replaced without a word.
    const mayGoOn = lostSeat && refusal.key !== "closed_by_operator";
    const fallback = mayGoOn ? this.#fallback(entry, refusal) : null;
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
    this.#moves.disconnect();
    this.#commands.disconnect();
    this.set({ link, refusal, clock: offlineClock(this.state) });
  }

  /** @param {SessionState} state */
  #setPredicted(state) {
    this.set(withPrediction(state, this.#moves.pending));
  }
}
