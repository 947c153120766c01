/** How a team is shown, and racers as the boards that they share. */

import { t } from "../../lib/text.js";

/** @import {RoomView} from "../../protocol/types.js" */

/** Each team's colour, as a seat's. Its name says the same. */
const COLOURS = [1, 2, 3, 0];

/** @param {number} team */
export function teamColour(team) {
  return COLOURS[team - 1];
}

/**
 * @param {number} team
 * @param {number} teams How many there are.
 */
export function teamName(team, teams) {
  return teams === 1 ? t("teams.everyone") : t(`teams.names.${team}`);
}

/**
 * The room's teams, empty ones too.
 * @param {RoomView} room
 */
export function lineUp({ options: { teams }, seats }) {
  return Array.from({ length: teams }, (_, index) => index + 1).map((team) => ({
    team,
    name: teamName(team, teams),
    members: seats.filter((player) => player.team === team),
  }));
}

/**
 * Teammates together and anyone else alone, in the order in which they first appear.
 * @template {{seat: number, team: number | null}} Player
 * @param {Player[]} players
 */
export function byTeam(players) {
  /** @type {Map<number, Player[]>} */
  const groups = new Map();
  for (const player of players) {
    const key = player.team ?? -player.seat;
    groups.set(key, [...(groups.get(key) ?? []), player]);
  }
  return [...groups.values()];
}

/**
 * What a board goes by: its team's name and colour, or those of its one player.
 * @param {{name: string, colour: number, team: number | null}} player Any of those who play on it.
 * @param {{team: number | null}[]} everyone
 */
export function sideOf({ name, colour, team }, everyone) {
  if (!team) return { name, colour };
  const teams = Math.max(...everyone.map((other) => other.team ?? 0));
  return { name: teamName(team, teams), colour: teamColour(team) };
}
