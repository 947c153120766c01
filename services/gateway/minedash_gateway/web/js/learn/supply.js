/** Puzzles from the server, fetched ahead of need. */

import { Problem } from "../lib/problems.js";
import { getJson } from "../net/api.js";

/** @import {Lesson, Puzzle} from "../protocol/types.js" */

const PATIENCE_MS = 8000;

/** @param {Lesson} lesson */
function fetchFromServer(lesson) {
  const late = new Promise((_, reject) =>
    setTimeout(reject, PATIENCE_MS, new Problem("no_answer")),
  );
  return /** @type {Promise<Puzzle>} */ (Promise.race([getJson(`api/puzzles/${lesson}`), late]));
}

/** @param {(lesson: Lesson) => Promise<Puzzle>} [fetchPuzzle] */
export function puzzleSupply(fetchPuzzle = fetchFromServer) {
  /** @type {Map<Lesson, Promise<Puzzle | null>>} A failure is only told once the puzzle is needed. */
  const ahead = new Map();
  /** @type {Set<string>} */
  const seen = new Set();

  /** @param {Lesson} lesson */
  async function fetchUnseen(lesson) {
    const puzzle = await fetchPuzzle(lesson);
    // Only once more, since a repeat is better than a wait.
    return seen.has(puzzle.cells) ? fetchPuzzle(lesson) : puzzle;
  }

  /** @param {Lesson} lesson */
  function prepare(lesson) {
    if (ahead.has(lesson)) return;
    ahead.set(
      lesson,
      fetchUnseen(lesson).catch(() => null),
    );
  }

  /**
   * Rejects with a `Problem`.
   * @param {Lesson} lesson
   * @param {Lesson} [following] That of the puzzle after it.
   */
  async function take(lesson, following = lesson) {
    const prepared = ahead.get(lesson);
    ahead.delete(lesson);
    const puzzle = (await prepared) ?? (await fetchUnseen(lesson));
    seen.add(puzzle.cells);
    prepare(following);
    return puzzle;
  }

  return { prepare, take };
}

/** @typedef {ReturnType<typeof puzzleSupply>} Supply */
