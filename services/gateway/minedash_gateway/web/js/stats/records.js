/** Reads all that the page shows from the device. */

import { bestTime, keepBestTime } from "../device/history/best-times.js";
import { inHistory, resultOf } from "../device/history/database.js";
import { patternTimesItem } from "../device/history/pattern-times.js";
import { ALL_SIZES, KINDS_WITH_BEST_TIMES } from "./kinds.js";
import { bestGames, groupKey } from "./sums.js";

/** @import {Game} from "../device/history/database.js" */
/** @import {TimedGame} from "../device/history/pattern-times.js" */
/** @import {Problem} from "../lib/problems.js" */
/** @import {BestTime} from "./sums.js" */

/**
 * @typedef {object} Records
 * @property {Game[]} games Oldest first.
 * @property {Set<IDBValidKey>} replayIds
 * @property {Map<string, BestTime & Partial<Game>>} bests By `groupKey`. One from 1.0 is no game.
 * @property {TimedGame[]} timed
 * @property {Problem | null} problem Why the games could not be read.
 */

/** @returns {Promise<Records>} */
export async function readRecords() {
  const { games, replayIds, problem } = await inHistory("readonly", async (stores) => ({
    games: /** @type {Game[]} */ (await resultOf(stores.games.getAll())),
    replayIds: await resultOf(stores.replays.getAllKeys()),
    problem: null,
  })).catch((/** @type {Problem} */ problem) => ({ games: [], replayIds: [], problem }));
  games.sort((a, b) => a.at - b.at);
  /** @type {Records["bests"]} */
  const bests = bestGames(games);
  // Either may know of a time that the other does not: release 1.0 kept no games.
  for (const { kind, size, time_ms } of bests.values()) {
    if (KINDS_WITH_BEST_TIMES.includes(kind)) keepBestTime(kind, size, time_ms);
  }
  for (const best of bestTimes()) {
    if (best.time_ms !== bests.get(groupKey(best))?.time_ms) bests.set(groupKey(best), best);
  }
  return { games, replayIds: new Set(replayIds), bests, timed: patternTimesItem.read(), problem };
}

/** @returns {BestTime[]} Those that the other pages show. */
export function bestTimes() {
  return KINDS_WITH_BEST_TIMES.flatMap((kind) =>
    ALL_SIZES.flatMap((size) => {
      const time_ms = bestTime(kind, size);
      return time_ms === null ? [] : [{ kind, size, time_ms }];
    }),
  );
}
