/** Which pattern of the course costs a player the most time. No elements and no storage. */

import { LESSONS } from "../protocol/constants.js";

/** @import {TimedGame} from "../device/history/pattern-times.js" */
/** @import {Lesson} from "../protocol/types.js" */

/** @typedef {{lesson: Lesson, count: number, eachMs: number}} Cost */

const FEWEST_GAMES = 3;
const FEWEST_POSITIONS = 5;
const LEAST_MS_AT_STAKE = 3000;

/**
 * @param {TimedGame[]} games
 * @param {Lesson} lesson
 * @returns {Cost}
 */
function costOf(games, lesson) {
  let [count, lostMs] = [0, 0];
  for (const time of games.flatMap(({ times }) => times)) {
    if (time.pattern !== lesson) continue;
    count += time.count;
    lostMs += time.lost_ms;
  }
  return { lesson, count, eachMs: count && lostMs / count };
}

/**
 * Most positions need only one number, which would have the largest total however well it was seen.
 * So this is the pattern that would save the most time if it were seen as quickly as one number,
 * and one number itself only if no other would. Null on too little evidence.
 * @param {TimedGame[]} timed
 * @returns {(Cost & {oneNumberMs: number, games: number}) | null}
 */
export function costliestPattern(timed) {
  const games = timed.filter(({ times }) => times.length);
  if (games.length < FEWEST_GAMES) return null;
  const [oneNumber, ...others] = /** @type {Lesson[]} */ (LESSONS).map((each) =>
    costOf(games, each),
  );
  /** @param {Cost} cost */
  const atStake = (cost) =>
    cost.count * (cost.eachMs - (cost === oneNumber ? 0 : oneNumber.eachMs));
  const costliest = [...others.sort((a, b) => atStake(b) - atStake(a)), oneNumber].find(
    (cost) => cost.count >= FEWEST_POSITIONS && atStake(cost) >= LEAST_MS_AT_STAKE,
  );
  return costliest ? { ...costliest, oneNumberMs: oneNumber.eachMs, games: games.length } : null;
}
