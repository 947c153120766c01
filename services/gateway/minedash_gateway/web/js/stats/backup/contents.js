/** What a backup holds: gathering it from this device, and merging it into another. */

import { keepBestTime } from "../../device/history/best-times.js";
import { inHistory, putGame, putReplay, resultOf, trim } from "../../device/history/database.js";
import { bestTimes } from "../records.js";
import { GAME_FIELDS, isBestTime, isGame, isReplay } from "./checks.js";
import { learningPart, patternTimesPart, puzzlesPart } from "./learning-parts.js";
import { dailyPart, sentChallengesPart } from "./table-parts.js";

/** @import {Game, KeptReplay} from "../../device/history/database.js" */
/** @import {BestTime} from "../sums.js" */

/**
 * What the file holds of one item in `localStorage`.
 * @template Data
 * @typedef {object} Part
 * @property {() => Data} gather
 * @property {(data: unknown) => boolean} isValid Takes anything, and never throws.
 * @property {(data: Data) => void} merge Twice is the same as once.
 */

/**
 * It also has each of `PARTS`.
 * @typedef {{best_times: BestTime[], games: Game[], replays: KeptReplay[]} & Record<string, unknown>} Backup
 */

/** @type {Record<string, Part<any>>} By their names in the file. */
export const PARTS = {
  daily: dailyPart,
  sent_challenges: sentChallengesPart,
  learning: learningPart,
  puzzles: puzzlesPart,
  pattern_times: patternTimesPart,
};

/**
 * Leaves out any record that an import would refuse, or one bad record would cost all the others.
 * Rejects with a `Problem`.
 * @returns {Promise<Backup>}
 */
export async function gatherBackup() {
  const [keptGames, keptReplays] = await inHistory("readonly", ({ games, replays }) =>
    Promise.all([resultOf(games.getAll()), resultOf(replays.getAll())]),
  );
  const games = keptGames
    .map(
      (game) =>
        /** @type {Game} */ (Object.fromEntries(GAME_FIELDS.map((name) => [name, game[name]]))),
    )
    .filter(isGame)
    .sort((a, b) => a.at - b.at);
  const ids = new Set(games.map(({ id }) => id));
  const replays = keptReplays
    .map(({ id, review, standings }) => ({ id, review, standings }))
    .filter((replay) => ids.has(replay.id) && isReplay(replay));
  const parts = Object.entries(PARTS).map(([name, part]) => [name, part.gather()]);
  return {
    ...Object.fromEntries(parts),
    best_times: bestTimes().filter(isBestTime),
    games,
    replays,
  };
}

/**
 * The games go first, in one transaction, so that nothing changes if there is no room for them.
 * Rejects with a `Problem`.
 * @param {Backup} backup
 * @returns {Promise<{added: number, dropped: number}>} How many games are new here, and how many
 *   from either side were too old for the bound.
 */
export async function mergeBackup(backup) {
  const outcome = await inHistory("readwrite", async (stores) => {
    /** @type {Map<string, Game>} */
    const kept = new Map((await resultOf(stores.games.getAll())).map((game) => [game.id, game]));
    const replayIds = new Set(await resultOf(stores.replays.getAllKeys()));
    const replays = new Map(backup.replays.map((replay) => [replay.id, replay]));
    for (const game of backup.games) {
      const [own, replay] = [kept.get(game.id), replays.get(game.id)];
      putGame(stores, game, own);
      if (replay && !replayIds.has(game.id)) putReplay(stores, replay, (own ?? game).at);
    }
    await trim(stores);
    const left = new Set(await resultOf(stores.games.getAllKeys()));
    const fresh = backup.games.filter(({ id }) => !kept.has(id));
    return {
      added: fresh.filter(({ id }) => left.has(id)).length,
      dropped: kept.size + fresh.length - left.size,
    };
  });
  for (const { kind, size, time_ms } of backup.best_times) keepBestTime(kind, size, time_ms);
  for (const [name, part] of Object.entries(PARTS)) part.merge(backup[name]);
  return outcome;
}
