/** The puzzles from the player's own games, and the bounds that they keep to. */

import { hasUnknownField, storedItem } from "../storage.js";
import { daysToWait, UNTRIED } from "./schedule.js";

/** @import {OwnPuzzle} from "../../protocol/types.js" */
/** @import {Schedule} from "./schedule.js" */

/** @typedef {{id: string, at: number, mines: number}} Origin Its game's date and number of mines. */
/** @typedef {Origin & Schedule & OwnPuzzle} KeptPuzzle */

/**
 * @typedef {object} Puzzles Both are newest first.
 * @property {KeptPuzzle[]} kept
 * @property {string[]} learnt Their ids, so that nothing brings them back.
 */

export const MOST_PUZZLES = 200;
export const MOST_PUZZLE_BYTES = 400_000;
/** Of each cause, so that stalls, which most games have, push out no hit. */
export const MOST_UNTRIED = 20;
export const MOST_LEARNT = 2000;

/** @type {Puzzles} */
const EMPTY = { kept: [], learnt: [] };

export const puzzlesItem = storedItem({
  key: "puzzles",
  version: 1,
  noun: "puzzles",
  empty: EMPTY,
  isValid: ({ kept, learnt }) => kept.every(Boolean) && Array.isArray(learnt),
  holdsUnknown: (record) => hasUnknownField(record, Object.keys(EMPTY)),
});

/** @param {number} now */
export function duePuzzles(now) {
  return puzzlesItem.read().kept.filter((puzzle) => daysToWait(puzzle, now) === 0);
}

/**
 * @param {Origin} game
 * @param {OwnPuzzle[]} puzzles Its review's.
 */
export function keepPuzzles({ id, at, mines }, puzzles) {
  const { kept, learnt } = puzzlesItem.read();
  const fresh = puzzles
    .map((puzzle, index) => ({ id: `${id}.${index}`, at, mines, ...UNTRIED, ...puzzle }))
    .filter((puzzle) => !kept.some((each) => each.id === puzzle.id));
  if (fresh.length) writePuzzles({ kept: [...fresh, ...kept], learnt });
}

/**
 * Leaves out those that are learnt, and the oldest that are past a bound.
 * @param {Puzzles} puzzles
 */
export function writePuzzles({ kept, learnt }) {
  const untried = { hit: 0, guess: 0, stall: 0 };
  let bytesLeft = MOST_PUZZLE_BYTES;
  const fitting = kept.filter((puzzle) => {
    const bytes = JSON.stringify(puzzle).length;
    if (learnt.includes(puzzle.id) || bytes > bytesLeft) return false;
    if (!puzzle.answers && ++untried[puzzle.cause] > MOST_UNTRIED) return false;
    bytesLeft -= bytes;
    return true;
  });
  puzzlesItem.write({ kept: fitting.slice(0, MOST_PUZZLES), learnt: learnt.slice(0, MOST_LEARNT) });
}
