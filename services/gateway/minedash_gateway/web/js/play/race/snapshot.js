/** Everything that the race screen shows, worked out once from the state and the time. */

import { countdownSeconds, freezeLeftMs, raceTime, shownTime } from "../../net/clock.js";

/** @import {RaceView} from "../../protocol/types.js" */
/** @import {RoomState} from "../visit.js" */

/** @typedef {ReturnType<typeof snapshotOf>} Snapshot */

/**
 * @param {RoomState} state
 * @param {object} [page] What only this page knows.
 * @param {boolean} [page.hasAskedToRestart]
 * @param {boolean} [page.wantsGallery] Someone who is out has asked for the miniatures large.
 * @param {boolean} [page.wasWaiting]
 */
export function snapshotOf(state, { hasAskedToRestart, wantsGallery, wasWaiting } = {}) {
  const { room, seat, board, clock } = state;
  const race = /** @type {RaceView} */ (room.race);
  const you = race.racers.find((racer) => racer.seat === seat);
  const now = raceTime(clock);
  const countdown = countdownSeconds(clock);
  const isPaused = race.paused_by !== null && countdown === null;
  const isHeld = race.held || clock.heldAt !== null;
  const isStill = !race.ending && (isPaused || isHeld || countdown !== null);
  const cells = isStill ? null : state.cells;
  const frozenMs = board ? freezeLeftMs({ ...board, gentle: you?.gentle }, race.penalty, now) : 0;

  /** @type {"covered" | "racing" | "frozen" | "cleared" | "out"} */
  let play = cells && board ? board.status : "covered";
  if (play === "racing" && frozenMs > 0) play = "frozen";

  const team = race.racers.filter(
    (racer) => racer === you || (you?.team && racer.team === you.team),
  );
  const isAlone = Boolean(you) && race.racers.length === 1;
  const isDone = board !== null && board.status !== "racing" && !isAlone;
  // The last look at a race that has ended changes nobody's layout.
  const isWaiting = !you || (isDone && (!race.ending || Boolean(wasWaiting)));
  const hasGallery = !you || (board?.status === "out" && Boolean(wantsGallery));
  const watched = race.racers.find((racer) => racer.seat === state.rival?.seat);

  /** @type {"cover" | "own" | "rival" | "gallery"} What is in the board's place. */
  let view = cells ? "own" : "cover";
  if (!isStill && hasGallery) view = "gallery";
  else if (!isStill && watched) view = "rival";

  const isRestarting = hasAskedToRestart || room.dealing;
  const hasPause = race.can_pause !== false && (Boolean(you) || state.isHost);
  return {
    ...state,
    race,
    you,
    /** Those who play on this player's board. */
    team,
    isAlone,
    hasRivals: team.length < race.racers.length,
    isWaiting,
    hasGallery,
    watched,
    view,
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
    canHint: race.can_hint || (Boolean(you?.hints) && !isDone),
    canFollow: isWaiting && board?.status === "cleared" && !race.ending,
    hasPause,
    canPause: hasPause && !isPaused && !isHeld && race.ending === null,
  };
}
