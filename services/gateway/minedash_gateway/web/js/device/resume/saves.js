/** A game, encrypted by the server and kept here so that it outlives its room. */

import { boardChoice, isShape } from "../../lib/boards.js";
import { shownTime } from "../../net/clock.js";
import { CLASSIC_SHAPES, RACE_SHAPES } from "../../protocol/constants.js";
import { settings } from "../choices.js";
import { whenPutAway } from "../lifecycle.js";
import { hasUnknownField, storedItem } from "../storage.js";
import { isSeatToken } from "./seats.js";

/** @import {BoardChoice} from "../../lib/boards.js" */
/** @import {Rejoin, Restore} from "../../protocol/types.js" */
/** @import {Session} from "../../net/session.js" */

/**
 * @typedef {object} Progress
 * @property {string} code
 * @property {string} token
 * @property {string | null} save Null for a finished classic game, which lasts as long as its room.
 * @property {number} clock_ms
 */

/** @typedef {Progress & BoardChoice} Save */

const FIELDS = ["code", "token", "save", "clock_ms", "size", "width", "height", "mines"];
const PRESETS = Object.keys({ ...RACE_SHAPES, ...CLASSIC_SHAPES });

/** The most that `restore` takes. Classic's timer runs on while away, and gets there in 25 days. */
const LONGEST_CLOCK_MS = 2 ** 31 - 1;

/**
 * @param {string} saveKey Keeps the games whose view has this `save_key`.
 * @param {{keepsFinished?: boolean}} [options] Whether a finished game's seat is still returned to.
 */
export function savedGame(saveKey, { keepsFinished = false } = {}) {
  const item = storedItem({
    key: `${saveKey}-save`,
    version: 2,
    // Version 2 has more sizes, and a custom board's shape.
    upgrades: { 1: (data) => data },
    noun: "saved_game",
    empty: /** @type {Save | null} */ (null),
    holdsUnknown: (data) =>
      hasUnknownField(data, FIELDS) || ![...PRESETS, "custom", undefined].includes(data.size),
    isValid: (data) =>
      isSeatToken(data) &&
      (typeof data.save === "string" || data.save === null) &&
      (data.size === "custom" ? isShape(data) : PRESETS.includes(data.size)) &&
      Number.isInteger(data.clock_ms),
  });

  /** @type {string | null} Of the save that this page has taken to a new room. */
  let restoredToken = null;

  /**
   * Tried first, because a live room knows more than the save.
   * @returns {Rejoin | null}
   */
  function rejoinEntry() {
    const saved = item.read();
    return saved && { type: "rejoin", code: saved.code, token: saved.token, take_over: true };
  }

  /**
   * A session's fallback.
   * @param {string} lostCode
   * @returns {Restore | null}
   */
  function restoreEntry(lostCode) {
    const saved = item.read();
    if (saved?.code !== lostCode || saved.save === null) return null;
    restoredToken = saved.token;
    return {
      type: "restore",
      save: saved.save,
      clock_ms: saved.clock_ms,
      animal: settings.state.animal,
    };
  }

  /**
   * Keeps the session's latest save, and drops it when that game is over. It takes the place of
   * another tab's game only once it has been dealt or played in, not for being open or closed.
   * @param {Session} session
   * @returns {() => void} Stops.
   */
  function follow(session) {
    let isPlayed = false;
    function keep() {
      const { welcome, room, board, clock, link, refusal } = session.state;
      if (refusal?.code === "bad_save") item.clear();
      if (!welcome?.token || !room || link === "closed") return;
      const { code, token } = welcome;
      const { race } = room;
      // Half-way through an upgrade, release 1.0 may have the room, and says nothing of saves.
      if (race && race.save_key === undefined) return;
      const save = race?.ending ? null : board?.save;
      const owner = item.read()?.token;
      if (race?.save_key !== saveKey || (race.ending && !keepsFinished)) {
        if (owner === token) item.clear();
      } else if (
        save !== undefined &&
        (isPlayed || !owner || [token, restoredToken].includes(owner))
      ) {
        isPlayed = false;
        const clock_ms = Math.min(Math.floor(shownTime(clock)), LONGEST_CLOCK_MS);
        item.write({ code, token, save, ...boardChoice(race), clock_ms });
      }
    }
    const unsubscribe = session.subscribe((state, before) => {
      const isDealt = Boolean(before.room) && state.room?.next_race !== before.room?.next_race;
      isPlayed ||= isDealt || (Boolean(state.board) && state.unanswered.length > 0);
      const hasEnded = state.room?.race?.ending !== before.room?.race?.ending;
      const hasChanged = state.board !== before.board || state.link !== before.link;
      if (hasChanged || hasEnded || !state.board?.save) keep();
    });
    const stopWatching = whenPutAway(keep);
    return () => {
      keep();
      unsubscribe();
      stopWatching();
    };
  }

  return { read: item.read, rejoinEntry, restoreEntry, follow };
}

export const soloSave = savedGame("solo");
