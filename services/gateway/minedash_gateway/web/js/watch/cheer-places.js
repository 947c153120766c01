/** Whose cheers are shown, when more people cheer than there is room for. */

/** @import {Cheered} from "../protocol/types.js" */

/** @typedef {Cheered & {since: number, at: number}} Place A sender's first and latest cheer. */

const PLACES = 4;
/** Long enough to read a name. */
const LEAST_MS = 1500;

/**
 * Each sender has one place. When all are taken, the longest held is given up, once it has been read.
 * @param {Place[]} places
 * @param {Cheered} cheer
 * @param {number} now
 * @returns {Place[]}
 */
export function admit(places, cheer, now) {
  const own = places.find(({ seat }) => seat === cheer.seat);
  const place = { ...cheer, since: own?.since ?? now, at: now };
  if (!own && places.length < PLACES) return [place, ...places];
  const taken = own ?? places.reduce((a, b) => (b.since < a.since ? b : a));
  if (!own && now - taken.since < LEAST_MS) return places;
  return places.map((each) => (each === taken ? place : each));
}
