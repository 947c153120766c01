/** What a player's games add up to. No elements, no storage and no clock. */

import { countedTime } from "../device/history/database.js";

/** @import {Game, Kind, Rival} from "../device/history/database.js" */
/** @import {Size} from "../protocol/types.js" */

/** @typedef {{kind: Kind, size: Size}} Group */
/** @typedef {Group & {time_ms: number}} BestTime */
/** @typedef {Pick<Rival, "name" | "animal"> & {races: number, wins: number, losses: number}} Person */

const RECENT_CLEARS = 10;

/** @param {Group} group */
export const groupKey = ({ kind, size }) => `${kind} ${size}`;

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

/**
 * The fastest game of each kind and size. Of equal times it takes the one whose replay `trim` keeps.
 * @param {Game[]} games
 */
export function bestGames(games) {
  /** @type {Map<string, Game & BestTime>} */
  const bests = new Map();
  for (const game of games) {
    const time_ms = countedTime(game);
    if (time_ms === null) continue;
    const best = bests.get(groupKey(game));
    if (!best || time_ms < best.time_ms || (time_ms === best.time_ms && game.id < best.id)) {
      bests.set(groupKey(game), { ...game, time_ms });
    }
  }
  return bests;
}

/** @param {Game[]} games Oldest first. */
export function summarise(games) {
  const times = games.map(countedTime).filter((time) => time !== null);
  const recent = times.slice(-RECENT_CLEARS);
  const placed = games.filter(({ place }) => place !== null);
  return {
    played: games.length,
    cleared: games.filter(({ time_ms }) => time_ms !== null).length,
    withHits: games.filter(({ hits }) => hits > 0).length,
    placed: placed.length,
    won: placed.filter(({ place }) => place === 1).length,
    times,
    recentCount: recent.length,
    recentMs: recent.length ? mean(recent) : null,
  };
}

/**
 * The means of at most so many runs of neighbours, whose lengths differ by no more than one.
 * @param {number[]} times
 * @param {number} most
 */
export function smooth(times, most) {
  const length = Math.min(times.length, most);
  const edge = (/** @type {number} */ run) => Math.round((run * times.length) / length);
  return Array.from({ length }, (_, run) => mean(times.slice(edge(run), edge(run + 1))));
}

/**
 * Everyone who has been raced, most often first. There are no accounts, so a name is a person, in
 * any case of letters, as in a room. They have the spelling and animal of the latest race.
 * @param {Game[]} games Oldest first.
 */
export function peopleRaced(games) {
  /** @type {Map<string, Person>} */
  const people = new Map();
  for (const { name, animal, lead } of games.flatMap(({ rivals }) => rivals)) {
    const key = name.toLowerCase();
    const { races = 0, wins = 0, losses = 0 } = people.get(key) ?? {};
    people.set(key, {
      name,
      animal,
      races: races + 1,
      wins: wins + Number(lead > 0),
      losses: losses + Number(lead < 0),
    });
  }
  return [...people.values()].sort((a, b) => b.races - a.races);
}
