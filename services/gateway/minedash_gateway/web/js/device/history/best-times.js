import { storedItem } from "../storage.js";

/** @import {RaceView, Size} from "../../protocol/types.js" */

/** Each time stands alone, so the games and sizes of a newer page are kept as they are. */
const item = storedItem({
  key: "best-times",
  version: 1,
  noun: "best_times",
  empty: /** @type {Partial<Record<string, Partial<Record<Size, number>>>>} */ ({}),
  isValid: (games) => games.constructor === Object,
});

/**
 * @param {string} game A `best_time_key`.
 * @param {Size} size
 */
export function bestTime(game, size) {
  const time = item.read()[game]?.[size];
  return typeof time === "number" ? time : null;
}

/**
 * Keeps the seat's time in a finished game, if it counts and beats the best.
 * @param {RaceView} race
 * @param {number | null} seat
 * @returns {boolean} Whether that time is the record, however often this is asked.
 */
export function recordBestTime(race, seat) {
  const time = race.racers.find((racer) => racer.seat === seat)?.time_ms ?? null;
  const game = race.best_time_key;
  if (!game || !race.counts_for_best || time === null) return false;
  return keepBestTime(game, race.size, time);
}

/**
 * @param {string} game A `best_time_key`.
 * @param {Size} size
 * @param {number} time Kept if it beats the best.
 * @returns {boolean} Whether it is the record.
 */
export function keepBestTime(game, size, time) {
  const games = item.read();
  const best = bestTime(game, size) ?? Infinity;
  if (time < best) item.write({ ...games, [game]: { ...games[game], [size]: time } });
  return time <= best;
}
