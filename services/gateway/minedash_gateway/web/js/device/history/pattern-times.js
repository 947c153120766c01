/** The time that each pattern cost in the latest games. */

import { storedItem } from "../storage.js";

/** @import {PatternTime} from "../../protocol/types.js" */

/** @typedef {{id: string, at: number, times: PatternTime[]}} TimedGame */

export const MOST_TIMED_GAMES = 50;

export const patternTimesItem = storedItem({
  key: "pattern-times",
  version: 1,
  noun: "pattern_times",
  empty: /** @type {TimedGame[]} Newest first. */ ([]),
  isValid: (games) => games.every((/** @type {TimedGame} */ { times }) => times.every(Boolean)),
});

/** @param {string} id Of a game. */
export const isTimed = (id) => patternTimesItem.read().some((game) => game.id === id);

/**
 * @param {{id: string, at: number}} game
 * @param {PatternTime[]} times Its review's.
 */
export function keepPatternTimes({ id, at }, times) {
  patternTimesItem.write(
    [{ id, at, times }, ...patternTimesItem.read()].slice(0, MOST_TIMED_GAMES),
  );
}
