import { storedItem } from "./storage.js";

/** @import {RaceView, Size} from "../protocol/types.js" */

/** @typedef {"solo" | "classic" | "classic_no_guess"} Game */

const item = storedItem({
  key: "best-times",
  version: 1,
  noun: "best times",
  empty: /** @type {Partial<Record<Game, Partial<Record<Size, number>>>>} */ ({}),
  isValid: (games) =>
    games.constructor === Object &&
    Object.values(games).every((times) => Object.values(times).every(Number.isInteger)),
});

/**
 * @param {Game} game
 * @param {Size} size
 */
export function bestTime(game, size) {
  return item.read()[game]?.[size] ?? null;
}

/**
 * Keeps the seat's time in a finished game, if it counts and beats the best.
 * @param {RaceView} race
 * @param {number | null} seat
 * @returns {boolean} Whether that time is the record, however often this is asked.
 */
export function recordBestTime(race, seat) {
  const time = race.racers.find((racer) => racer.seat === seat)?.time_ms ?? null;
  if (!race.counts_for_best || time === null) return false;
  const classic = race.no_guess ? "classic_no_guess" : "classic";
  const game = race.mode === "classic" ? classic : "solo";
  const games = item.read();
  const best = games[game]?.[race.size] ?? Infinity;
  if (time < best) item.write({ ...games, [game]: { ...games[game], [race.size]: time } });
  return time <= best;
}
