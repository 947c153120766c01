/** What a page knows of its room, and how news changes that. Nothing here sends or waits. */

import { predict } from "../board/cells.js";
import { anchor, doubt, hold, STOPPED } from "./clock.js";
import { withOwnProgress } from "./lookahead.js";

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

/** @type {SessionState} */
export const CONNECTING = {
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
};

/**
 * Whatever belonged to an earlier race goes.
 * @param {SessionState} state
 * @param {P.RoomView} room
 * @returns {SessionState}
 */
export function withRoom(state, room) {
  const { race } = room;
  const isNewRace = state.room && state.room.race?.race !== race?.race;
  return {
    ...state,
    room,
    board: state.board?.race === race?.race ? state.board : null,
    rival: state.rival?.race === race?.race ? state.rival : null,
    clock: race ? anchor(isNewRace ? STOPPED : state.clock, race) : STOPPED,
  };
}

/**
 * @param {SessionState} state
 * @param {P.Progress} progress
 * @returns {SessionState}
 */
export function withProgress(state, { race: number, clock_ms, racers: changed }) {
  const { room, clock } = state;
  if (room?.race?.race !== number) return state;
  const racers = room.race.racers.map((racer) => ({
    ...racer,
    ...changed.find(({ seat }) => seat === racer.seat),
  }));
  return {
    ...state,
    room: { ...room, race: { ...room.race, racers } },
    clock: clock.running ? anchor(clock, { clock_ms, running: true, countdown_ms: null }) : clock,
  };
}

/**
 * The server gives an outage back to a game, unless its clock stops for nothing.
 * @param {SessionState} state
 * @param {P.Availability} availability
 * @returns {SessionState}
 */
export function withAvailability(state, { available }) {
  const isHeld = !available && state.room?.race?.clock_stops !== false;
  return { ...state, link: available ? "online" : "unavailable", clock: hold(state.clock, isHeld) };
}

/**
 * The clock once the page has lost its link.
 * @param {SessionState} state
 */
export function offlineClock({ room, clock }) {
  if (room?.race?.clock_stops === false) return clock;
  return room?.race?.waits_for_player ? hold(clock, true) : doubt(clock);
}

/**
 * Plays the unanswered moves on the server's last board.
 * @param {SessionState} state
 * @param {P.Move[]} unanswered
 * @returns {SessionState}
 */
export function withPrediction(state, unanswered) {
  const { room, board, welcome } = state;
  const race = room?.race;
  if (!room || !board?.cells || race?.race !== board.race) {
    return { ...state, unanswered, cells: null, uncovering: [] };
  }
  const lookahead = { ahead: board.ahead, openingsLiftFlags: race.openings_lift_flags };
  const { cells, uncovering } = predict(board.cells, race.width, unanswered, lookahead);
  const { dealt_count: dealtCount } = board;
  // The team of someone who is out has gone on from the cells that they see.
  const isBehind = board.status === "out" && board.authors;
  const seen =
    dealtCount === undefined || isBehind
      ? room
      : withOwnProgress(room, { seat: welcome?.seat, cells, dealtCount });
  return { ...state, room: seen, unanswered, cells, uncovering };
}
