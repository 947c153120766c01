/** What an export holds of the course, the puzzles and the pattern times, and how they merge. */

import { MOST_TIMED_GAMES, patternTimesItem } from "../../device/history/pattern-times.js";
import { isLearning, learningItem, noteLearning } from "../../device/learning/progress.js";
import { isKeptPuzzle, isPuzzleId } from "../../device/learning/puzzle-checks.js";
import {
  MOST_LEARNT,
  MOST_PUZZLES,
  puzzlesItem,
  writePuzzles,
} from "../../device/learning/puzzles.js";
import { having, isObject, listOf } from "../../lib/checks.js";
import { LESSONS } from "../../protocol/constants.js";
import { isTimedGame } from "./checks.js";

/** @import {Learning} from "../../device/learning/progress.js" */
/** @import {TimedGame} from "../../device/history/pattern-times.js" */
/** @import {Puzzles} from "../../device/learning/puzzles.js" */
/** @import {Lesson} from "../../protocol/types.js" */
/** @import {Part} from "./contents.js" */

/**
 * One for each id, newest first. Of two with the same id, it takes the last.
 * @template {{id: string, at: number}} Entry
 * @param {Entry[]} entries
 */
function newestFirst(entries) {
  const distinct = new Map(entries.map((entry) => [entry.id, entry]));
  return [...distinct.values()].sort((a, b) => b.at - a.at || (a.id < b.id ? -1 : 1));
}

/** @type {Part<Learning>} */
export const learningPart = {
  gather: learningItem.read,
  isValid: (record) =>
    having({ solved: isObject })(record) && isLearning(/** @type {Learning} */ (record)),
  // Counts are not added up, since the two may have counted the same puzzles.
  merge(imported) {
    const own = learningItem.read();
    const solved = { ...own.solved };
    for (const lesson of /** @type {Lesson[]} */ (LESSONS)) {
      const count = imported.solved[lesson] ?? 0;
      if (count > (solved[lesson] ?? 0)) solved[lesson] = count;
    }
    noteLearning({
      offered: own.offered || imported.offered,
      first_lesson: own.first_lesson || imported.first_lesson,
      solved,
      rush_best: Math.max(own.rush_best, imported.rush_best),
    });
  },
};

/** @type {Part<Puzzles>} */
export const puzzlesPart = {
  gather() {
    const { kept, learnt } = puzzlesItem.read();
    return { kept: kept.filter(isKeptPuzzle), learnt: learnt.filter(isPuzzleId) };
  },
  isValid: having({
    kept: listOf(isKeptPuzzle, MOST_PUZZLES),
    learnt: listOf(isPuzzleId, MOST_LEARNT),
  }),
  // The copy with more answers has the later schedule, whatever either device's clock said.
  merge(imported) {
    const own = puzzlesPart.gather();
    const copies = [...imported.kept, ...own.kept];
    copies.sort((a, b) => a.answers - b.answers || a.answered_at - b.answered_at);
    const learnt = [...new Set([...own.learnt, ...imported.learnt])];
    writePuzzles({ kept: newestFirst(copies), learnt });
  },
};

/** @type {Part<TimedGame[]>} */
export const patternTimesPart = {
  gather: () => patternTimesItem.read().filter(isTimedGame),
  isValid: listOf(isTimedGame, MOST_TIMED_GAMES),
  merge(imported) {
    const games = newestFirst([...imported, ...patternTimesPart.gather()]);
    patternTimesItem.write(games.slice(0, MOST_TIMED_GAMES));
  },
};
