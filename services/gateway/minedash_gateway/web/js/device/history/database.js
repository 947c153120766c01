/** The IndexedDB database of finished games and their replays, and the bounds that it keeps to. */

import { Problem } from "../../lib/problems.js";

/** @import {Animal, Mode, Review, Size, Standing} from "../../protocol/types.js" */

/** @typedef {Mode | "classic_no_guess"} Kind */
/** @typedef {{name: string, animal: Animal | null, lead: number}} Rival 1 if beaten, -1 if ahead. */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} at When this device first saw it finished, by its own clock.
 * @property {Kind} kind
 * @property {Size} size
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {number | null} time_ms Null unless it was cleared.
 * @property {number | null} projected_ms What an unfinished board would have taken, at its pace.
 * @property {number} percent
 * @property {number} hits
 * @property {number | null} place Null if it was not ranked, or the player left before it was known.
 * @property {number} boards How many the place is out of.
 * @property {boolean} hinted
 * @property {boolean} resumed
 * @property {boolean} team
 * @property {boolean} uneven With a late start, a handicap or gentle mines.
 * @property {boolean} practice Not the attempt at the day's board, or the first run of a challenge.
 * @property {boolean} settled Taken from the standings, and not from a race that was still going on.
 * @property {Rival[]} rivals
 */

/** @typedef {{id: string, review: Review, standings: Standing[]}} KeptReplay Of one board. */
/** @typedef {{games: IDBObjectStore, replays: IDBObjectStore}} Stores */

export const MAX_GAMES = 10_000;
export const LATEST_REPLAYS = 50;
export const MAX_REPLAY_BYTES = 10_000_000;

/** Their times say how fast the player is on a fresh race board. A challenge's may be known. */
const TYPICAL_KINDS = ["solo", "race", "daily"];

/** @type {((database: IDBDatabase) => void)[]} A step for each version. Add one, and change none. */
const UPGRADES = [
  (database) => {
    // An index leaves out a record that has null in any of its fields.
    const games = database.createObjectStore("games", { keyPath: "id" });
    games.createIndex("age", "at");
    games.createIndex("fastest", ["kind", "size", "counted_ms"]);
    games.createIndex("typical", ["size", "at", "typical_ms"]);
    database.createObjectStore("replays", { keyPath: "id" }).createIndex("age", ["at", "bytes"]);
  },
];

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does all of `work` or none of it, and rejects with a `Problem`. No connection stays open, so no
 * tab holds up another's upgrade.
 * @template Result
 * @param {IDBTransactionMode} access
 * @param {(stores: Stores) => Promise<Result>} work May wait only for its own requests.
 */
export async function inHistory(access, work) {
  try {
    const opening = indexedDB.open("minedash.history", UPGRADES.length);
    opening.onupgradeneeded = ({ oldVersion }) => {
      for (const upgrade of UPGRADES.slice(oldVersion)) upgrade(opening.result);
    };
    const database = await resultOf(opening);
    const transaction = database.transaction(["games", "replays"], access);
    database.close();
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    const [games, replays] = ["games", "replays"].map((name) => transaction.objectStore(name));
    const worked = work({ games, replays });
    worked.catch(() => transaction.abort()).catch(() => {}); // It may have been aborted already.
    return (await Promise.all([worked, committed]))[0];
  } catch (error) {
    const isNewer = error instanceof DOMException && error.name === "VersionError";
    throw isNewer ? new Problem("history_newer") : new Problem("storage_refused");
  }
}

/**
 * The time, if it may stand as a best and go in an average.
 * @param {Game} game
 */
export function countedTime({ time_ms, size, hinted, team, uneven, practice }) {
  return size === "custom" || hinted || team || uneven || practice ? null : time_ms;
}

/**
 * Adds a game. One that is kept already changes only while it is unsettled, to a later state, and
 * keeps its date.
 * @param {Stores} stores
 * @param {Game} game
 * @param {Game | undefined} kept Under the same id.
 */
export function putGame({ games }, game, kept) {
  const isNoLater = kept && (kept.time_ms !== null || game.percent < kept.percent);
  if (kept?.settled || (isNoLater && !game.settled)) return;
  const counted_ms = countedTime(game);
  const paced = { ...game, time_ms: game.time_ms ?? game.projected_ms };
  const typical_ms = TYPICAL_KINDS.includes(game.kind) ? countedTime(paced) : null;
  games.put({ ...game, at: (kept ?? game).at, counted_ms, typical_ms });
}

/**
 * @param {Stores} stores
 * @param {KeptReplay} replay
 * @param {number} at Its game's.
 */
export function putReplay({ replays }, replay, at) {
  replays.put({ ...replay, at, bytes: new Blob([JSON.stringify(replay)]).size });
}

/**
 * An index's entries from the last backwards, without reading their records.
 * @param {IDBIndex} index
 * @param {IDBKeyRange | null} range
 * @param {number} most
 */
export async function lastEntries(index, range = null, most = Infinity) {
  const entries = [];
  const walk = index.openKeyCursor(range, "prev");
  for (let at = await resultOf(walk); at && entries.length < most; at = await resultOf(walk)) {
    entries.push({ id: at.primaryKey, key: /** @type {number[]} */ (at.key) });
    at.continue();
  }
  return entries;
}

/**
 * Drops the oldest games and replays that are past the bounds, but never a best.
 * @param {Stores} stores
 */
export async function trim({ games, replays }) {
  const bests = new Set();
  const walk = games.index("fastest").openKeyCursor();
  for (let at = await resultOf(walk); at; at = await resultOf(walk)) {
    bests.add(at.primaryKey);
    const [kind, size] = /** @type {string[]} */ (at.key);
    at.continue([kind, size, Infinity]);
  }
  const excess = (await resultOf(games.count())) - MAX_GAMES;
  if (excess > 0) {
    const oldest = await resultOf(games.index("age").getAllKeys(null, excess + bests.size));
    for (const id of oldest.filter((id) => !bests.has(id)).slice(0, excess)) {
      games.delete(id);
      replays.delete(id);
    }
  }
  const newest = await lastEntries(replays.index("age"));
  newest.sort((a, b) => Number(bests.has(b.id)) - Number(bests.has(a.id)));
  let [bytesLeft, placesLeft] = [MAX_REPLAY_BYTES, LATEST_REPLAYS];
  for (const { id, key } of newest) {
    const fits = key[1] <= bytesLeft && (bests.has(id) || placesLeft-- > 0);
    if (fits) bytesLeft -= key[1];
    else replays.delete(id);
  }
}
