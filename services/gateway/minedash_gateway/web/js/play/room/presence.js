/** What goes with being in a room, whatever the screen. Each function returns how to stop it. */

import { whenPutAway } from "../../device/lifecycle.js";
import { updateSeat } from "../../device/resume/seats.js";
import { keepAwake } from "../../device/wake-lock.js";
import { isAgainstBots } from "../../ui/players/racers.js";
import { attemptedDay } from "../daily.js";

/** @import {Session} from "../../net/session.js" */
/** @import {RoomView} from "../../protocol/types.js" */

/**
 * Tells the room when the page is out of sight, which pauses a game played alone.
 * @param {Session} session
 */
export function reportVisibility(session) {
  /** @type {boolean | null} Null when the room may have missed it. */
  let told = false;
  function report() {
    if (session.state.link !== "online") {
      if (session.state.welcome) told = null;
    } else if (told !== document.hidden) {
      told = document.hidden;
      session.send({ type: "set_page_hidden", hidden: told });
    }
  }
  const unsubscribe = session.subscribe(report);
  document.addEventListener("visibilitychange", report);
  return () => {
    unsubscribe();
    document.removeEventListener("visibilitychange", report);
  };
}

/**
 * Notes when the seat was last in use, so that the home page can offer the way back.
 * @param {Session} session
 */
export function keepSeatOnOffer(session) {
  function note() {
    const { welcome, room } = session.state;
    if (!welcome?.token || !room) return;
    // The day's attempt has a card of its own there.
    const isOffered = isBusy(room) && !attemptedDay(room.race);
    updateSeat(welcome.token, { seen_at: isOffered ? Date.now() : undefined });
  }
  const unsubscribe = session.subscribe(({ room, link }, before) => {
    const isSame = room?.phase === before.room?.phase && isBusy(room) === isBusy(before.room);
    if (!isSame && link !== "closed") note();
  });
  const stopWatching = whenPutAway(note);
  return () => {
    note();
    unsubscribe();
    stopWatching();
  };
}

/**
 * A phone that slept while it waited for the host would miss the start.
 * @param {Session} session
 */
export function stayAwake(session) {
  const unsubscribe = session.subscribe(({ room }) => keepAwake(isBusy(room)));
  return () => {
    unsubscribe();
    keepAwake(false);
  };
}

/**
 * Anything but one player between two games.
 * @param {RoomView | null} room
 */
function isBusy(room) {
  if (!room) return false;
  const hasCompany = room.seats.length > 1 && !isAgainstBots(room);
  return hasCompany || !["setup", "standings"].includes(room.phase);
}
