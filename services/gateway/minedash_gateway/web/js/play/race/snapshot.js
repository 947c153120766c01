/** Everything that the race screen shows, worked out once from the state and the time. */

import { countdownSeconds, freezeLeftMs, raceTime, shownTime } from "../../net/clock.js";

/** @import {RaceView} from "../../protocol/types.js" */
/** @import {RoomState} from "../visit.js" */

/** @typedef {ReturnType<typeof snapshotOf>} Snapshot */

/**
 * @param {RoomState} state
 * @param {boolean} hasAskedToRestart
 */
export function snapshotOf(state, hasAskedToRestart) {
  const { room, seat, board, clock } = state;
  const race = /** @type {RaceView} */ (room.race);
  const now = raceTime(clock);
  const countdown = countdownSeconds(clock);
  const isPaused = race.paused_by !== null && countdown === null;
  const isHeld = race.held || clock.heldAt !== null;
  const isStill = !race.ending && (isPaused || isHeld || countdown !== null);
  const cells = isStill ? null : state.cells;
  const frozenMs = board ? freezeLeftMs(board, race.penalty, now) : 0;

  /** @type {"covered" | "racing" | "frozen" | "cleared" | "out"} */
  let play = cells && board ? board.status : "covered";
  if (play === "racing" && frozenMs > 0) play = "frozen";

  const you = race.racers.find((racer) => racer.seat === seat);
  const isRestarting = hasAskedToRestart || room.dealing;

  return {
    ...state,
    race,
    you,
    isAlone: race.racers.every((racer) => racer === you),
    now,
    shownMs: shownTime(clock),
    countdown,
    isPaused,
    isHeld,
    isStill,
    cells,
    frozenMs,
    play,
    isLocked: play !== "racing" || race.ending !== null || isRestarting,
    isRestarting,
    canRestart: race.can_restart && state.isHost,
    canPause: !isPaused && !isHeld && race.ending === null,
  };
}
