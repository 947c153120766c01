/** One stay in a room: a store of what the server has said, and the ways to speak to it. */

import { flagsRound, predict } from "../board/cells.js";
import { Problem, report } from "../lib/problems.js";
import { Store } from "../lib/store.js";
import { anchor, doubt, hold, STOPPED } from "./clock.js";
import { CommandQueue } from "./command-queue.js";
import { Connection } from "./connection.js";
import { RoundTrips, withOwnProgress } from "./lookahead.js";
import { MoveQueue } from "./move-queue.js";

/** @import * as P from "../protocol/types.js" */
/** @import {Clock} from "./clock.js" */

/**
 * @typedef {object} SessionState
 * @property {"connecting" | "online" | "offline" | "blocked" | "unavailable" | "closed"} link
 * @property {P.Error | null} refusal Why the server closed the link, for good or for now.
 * @property {boolean} outdated The server now hands out another version of this page.
 * @property {P.Notice | null} notice From the people who run the server.
 * @property {P.Welcome | null} welcome
 * @property {P.RoomView | null} room With every `progress` folded in, and that of `cells`.
 * @property {P.BoardView | null} board
 * @property {string | null} cells The board's cells, after what is known of the unanswered moves.
 * @property {number[]} uncovering Cells that are waiting for their number.
 * @property {P.Move[]} unanswered
 * @property {P.RivalBoard | null} rival The board that is being watched, after a clear.
 * @property {Clock} clock
 * @property {P.Cheered[]} cheers The latest to arrive. Each message gives a new array.
 */

const BUILD = document.querySelector("meta[name=build]")?.getAttribute("content");

/** @type {P.ErrorCode[]} */
const SEAT_IS_GONE = ["room_not_found", "room_closed", "room_unreadable", "bad_token"];
/** @type {P.ErrorCode[]} For a second tap, or one that another player's got ahead of. */
const OVERTAKEN = ["out_of_turn", "out_of_range"];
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
    super({
      link: "connecting",
      refusal: null,
      outdated: false,
      notice: null,
      welcome: null,
      room: null,
      board: null,
      cells: null,
      uncovering: [],
      unanswered: [],
      rival: null,
      clock: STOPPED,
      cheers: [],
    });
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
      this.#tell(new Problem("offline"));
      return false;
    }
    // The gateway itself repeats the latest `set_page_hidden`, so that must not wait in line.
    if (command.type === "set_page_hidden" || !this.state.welcome?.command_ids) {
      this.#connection.send(command);
    } else if (!this.#isSecondStart(command)) {
      this.#commands.add(command, (outcome, reply) => {
        if (reply?.type === "error" && onRefused) onRefused(Problem.of(reply));
        else if (reply?.type === "error") this.#tellRefusal(reply);
        else if (outcome === "timed_out") this.#tell(new Problem("no_answer"));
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
    this.set(this.#boardState(this.state.room, this.state.board));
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
    else if (message.type === "progress") this.#onProgress(message);
    else if (message.type === "rival_board") this.#onRivalBoard(message);
    else if (message.type === "cheers") this.set({ cheers: message.cheers });
    else if (message.type === "announcement") this.set({ notice: message.notice });
    else if (message.type === "availability") this.#onAvailability(message);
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
    const forgotten = isSameSeat ? {} : { ...this.#boardState(null, null), rival: null };
    const outdated = build !== BUILD;
    this.set({ ...forgotten, welcome, notice, link: "online", refusal: null, outdated });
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
    const { board, rival, clock, room: before } = this.state;
    const { race } = room;
    if (unanswered.length > this.#moves.pending.length) this.#loseOfflineMoves();
    const isNewRace = before && before.race?.race !== race?.race;
    this.set({
      rival: rival?.race === race?.race ? rival : null,
      clock: race ? anchor(isNewRace ? STOPPED : clock, race) : STOPPED,
      ...this.#boardState(room, board?.race === race?.race ? board : null),
    });
  }

  /** @param {P.BoardView} board */
  #onBoard(board) {
    if (this.#timedMove && board.seq >= this.#timedMove.seq) {
      this.#onRoundTrip(performance.now() - this.#timedMove.at);
      this.#timedMove = null;
    }
    for (const { action, cell } of this.#carried.splice(0)) this.#moves.add(action, cell);
    if (!this.#moves.pending.length) this.#hasOfflineMoves = false;
    this.set(this.#boardState(this.state.room, board));
  }

  /** @param {P.RivalBoard} rival */
  #onRivalBoard(rival) {
    if (!this.#hasStoppedFollowing && rival.race === this.state.room?.race?.race)
      this.set({ rival });
  }

  /** @param {P.Progress} progress */
  #onProgress({ race: number, clock_ms, racers: changed }) {
    const { room, board, clock } = this.state;
    if (room?.race?.race !== number) return;
    const racers = room.race.racers.map((racer) => ({
      ...racer,
      ...changed.find(({ seat }) => seat === racer.seat),
    }));
    this.set({
      ...this.#boardState({ ...room, race: { ...room.race, racers } }, board),
      clock: clock.running ? anchor(clock, { clock_ms, running: true, countdown_ms: null }) : clock,
    });
  }

  /** @param {P.Availability} availability */
  #onAvailability({ available }) {
    const { room, clock } = this.state;
    // The server gives an outage back to a game, unless its clock stops for nothing.
    const isHeld = !available && room?.race?.clock_stops !== false;
    this.set({ link: available ? "online" : "unavailable", clock: hold(clock, isHeld) });
  }

  /** @param {P.Error} refusal */
  #onError(refusal) {
    if (refusal.closing) this.#onClosing(refusal);
    else if (refusal.seq !== undefined) {
      this.set(this.#boardState(this.state.room, this.state.board));
      // The board already shows why other moves fail, or they are sent again.
      if (refusal.code === "no_board") report(Problem.of(refusal));
      if (["frozen", "paused", "not_racing"].includes(refusal.code)) this.#loseOfflineMoves();
    } else if (refusal.id === undefined && !LOST_CHEER.includes(refusal.key)) {
      this.#tellRefusal(refusal);
    }
  }

  /** @param {P.Error} refusal */
  #tellRefusal(refusal) {
    this.#tell(OVERTAKEN.includes(refusal.code) ? null : Problem.of(refusal));
  }

  #loseOfflineMoves() {
    if (this.#hasOfflineMoves) report(new Problem("moves_too_late"));
    this.#hasOfflineMoves = false;
  }

  /**
   * A command has come to nothing, so any switch that was flipped for it has to be drawn again.
   * @param {Problem | null} why
   */
  #tell(why) {
    if (why) report(why);
    queueMicrotask(() => this.set({}));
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
    const { room, clock } = this.state;
    if (room?.race?.clock_stops === false) this.set({ link, refusal });
    else if (room?.race?.waits_for_player) this.set({ link, refusal, clock: hold(clock, true) });
    else this.set({ link, refusal, clock: doubt(clock) });
  }

  /**
   * @param {P.RoomView | null} room
   * @param {P.BoardView | null} board
   */
  #boardState(room, board) {
    const race = room?.race;
    const unanswered = this.#moves.pending;
    if (!room || !board?.cells || race?.race !== board.race) {
      return { room, board, unanswered, cells: null, uncovering: [] };
    }
    const lookahead = { ahead: board.ahead, openingsLiftFlags: race.openings_lift_flags };
    const { cells, uncovering } = predict(board.cells, race.width, unanswered, lookahead);
    const { dealt_count: dealtCount } = board;
    const seat = this.state.welcome?.seat;
    // The team of someone who is out has gone on from the cells that they see.
    const isBehind = board.status === "out" && board.authors;
    const seen =
      dealtCount === undefined || isBehind
        ? room
        : withOwnProgress(room, { seat, cells, dealtCount });
    return { room: seen, board, unanswered, cells, uncovering };
  }
}
