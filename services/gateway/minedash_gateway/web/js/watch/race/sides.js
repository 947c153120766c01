/** A race as its boards: a side is a team, or a player who has a board alone. */

import { placeSoFar } from "../../ui/players/racers.js";
import { byTeam, sideOf } from "../../ui/players/teams.js";

/** @import {MatchView, RacerView} from "../../protocol/types.js" */

/**
 * @typedef {object} Side
 * @property {number} key Its team, or else its seat.
 * @property {number | null} team
 * @property {string} name
 * @property {number} colour
 * @property {RacerView[]} members
 * @property {number} place
 * @property {number} percent
 * @property {number} hits
 * @property {number | null} time_ms
 * @property {boolean} isOut
 */

/**
 * @param {RacerView[]} racers
 * @returns {Side[]}
 */
export function sidesOf(racers) {
  const sides = byTeam(racers).map((members) => {
    const [first] = members;
    const { seat, team, percent, time_ms } = first;
    return {
      ...sideOf(first, racers),
      key: team ?? seat,
      team,
      members,
      place: placeSoFar(first, racers),
      percent,
      hits: members.reduce((sum, { hits }) => sum + hits, 0),
      time_ms,
      isOut: members.every(({ status }) => status === "out"),
    };
  });
  return sides.sort((a, b) => (a.team ?? 0) - (b.team ?? 0));
}

/**
 * Those who may drop out of a knockout if the race ends as it stands. The leaders never do.
 * @param {Side[]} sides
 * @param {Pick<MatchView, "dropping" | "rows">} match
 */
export function inDanger(sides, { dropping, rows }) {
  const keys = rows.filter((row) => row.playing).map((row) => row.team ?? row.players[0].seat);
  const present = sides.filter(({ key }) => keys.includes(key));
  // Whoever has left the room or missed the deal comes last, and takes one of the places.
  const absent = sides.length + keys.length - 2 * present.length;
  return present.filter(
    ({ place }) =>
      present.some((other) => other.place < place) &&
      absent + present.filter((other) => other.place > place).length < dropping,
  );
}
