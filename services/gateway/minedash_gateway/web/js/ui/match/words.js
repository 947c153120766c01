/** What is said of a match. A sentence that may hold a name comes as parts, to be spread. */

import { t, tParts } from "../../lib/text.js";
import { nameList } from "../players/names.js";
import { teamName } from "../players/teams.js";

/** @import {Format, MatchRow, MatchView, RoomView} from "../../protocol/types.js" */

/** @type {Partial<Record<Format, number>>} */
export const MATCH_RACES = { match_3: 3, match_5: 5, match_7: 7 };

/** @param {Format} format */
export function formatName(format) {
  const races = MATCH_RACES[format];
  if (races) return t("match.of", { races });
  return format === "knockout" ? t("match.knockout") : t("match.single");
}

/**
 * The room's match, unless it is over.
 * @param {RoomView} room
 */
export function liveMatch({ match }) {
  return match?.winners === null ? match : null;
}

/**
 * The room's match, if it is at its podium.
 * @param {RoomView} room
 */
export function finishedMatch({ match }) {
  return match?.winners ? match : null;
}

/**
 * Null for someone who came too late to take part.
 * @param {MatchView} match
 * @param {number | null} seat
 */
export function rowOf({ rows }, seat) {
  return rows.find(({ players }) => players.some((player) => player.seat === seat)) ?? null;
}

/**
 * @param {MatchRow} row
 * @param {MatchView} match
 */
export function rowName({ team, players }, { teams }) {
  return team ? teamName(team, teams) : players[0].name;
}

/**
 * Of the race that is being run, or else the next: "Race 2 of 5", "Deciding race" or "Race 9".
 * @param {RoomView} room
 */
export function raceTitle(room) {
  const { race, next_race, options } = room;
  const match = liveMatch(room);
  if (match?.deciding) return t("match.deciding");
  if (match) return t("match.race", { number: match.played + 1, races: match.races });
  if (race && !race.ending) return t("race.title", { number: race.race });
  if (options.format === "knockout") return formatName(options.format);
  const races = MATCH_RACES[options.format];
  return races ? t("match.race", { number: 1, races }) : t("race.title", { number: next_race });
}

/**
 * Of the race whose standings are shown.
 * @param {RoomView} room
 */
export function lastRaceTitle(room) {
  const { match, race } = room;
  if (!match) return t("race.title", { number: race?.race });
  if (race?.called_off && liveMatch(room)) return raceTitle(room);
  const { played, races } = match;
  const number = isRunAgain(match) ? played + 1 : played;
  return number > races ? t("match.deciding") : t("match.race", { number, races });
}

/**
 * Whether the last race of a knockout left everyone level, and so is not among those played.
 * @param {MatchView} match
 */
function isRunAgain({ format, deciding, played, races }) {
  return format === "knockout" && deciding && played < races;
}

/**
 * What hangs on the race that is being run, or else the next. Empty if it is only points.
 * @param {MatchView} match One that is not over.
 */
export function stakes(match) {
  const { format, teams, races, played, dropping, rows } = match;
  const playing = rows.filter((row) => row.playing);
  if (teams === 1) {
    const needed = format === "knockout" ? races : Math.floor(races / 2) + 1;
    const count = needed - (rows[0]?.points ?? 0);
    if (count > races - played) return [t("match.out_of_reach")];
    return [count > 0 ? t("match.to_clear", { count }) : t("match.enough_cleared")];
  }
  if (match.deciding) return tParts("match.tied", { names: rowNames(playing, match) });
  if (format !== "knockout") return [];
  if (played + 1 >= races) return [t("match.final")];
  return [t("match.dropping", { count: dropping })];
}

/**
 * Empty unless one row is ahead on points.
 * @param {MatchView} match
 */
export function matchLeader(match) {
  const [first, second] = match.rows;
  if (match.format === "knockout" || !second || second.place === 1) return [];
  return tParts("match.leader", { name: rowNames([first], match)[0], count: first.points });
}

/**
 * Who dropped out after the last race. Empty if nobody did.
 * @param {MatchView} match
 * @param {number | null} [you]
 */
export function knockedOut(match, you = null) {
  const rows = match.rows.filter(({ out_after }) => out_after === match.played);
  if (!rows.length || isRunAgain(match)) return [];
  if (rows.some((row) => row === rowOf(match, you))) return [t("match.you_knocked_out")];
  return tParts("match.knocked_out", { names: rowNames(rows, match) });
}

/**
 * "Fox wins the match".
 * @param {MatchView} match One that is over.
 * @param {number | null} [you]
 */
export function matchHeadline(match, you = null) {
  const { winners, teams, format, rows } = match;
  if (teams === 1) return [winners?.length ? t("match.clock_beaten") : t("match.clock_wins")];
  const first = rows.filter(({ place }) => place === 1);
  if (first.length !== 1) return [t("match.tie")];
  const isKnockout = format === "knockout";
  if (!teams && first[0] === rowOf(match, you))
    return [isKnockout ? t("match.you_win_knockout") : t("match.you_win")];
  const [name] = rowNames(first, match);
  return isKnockout ? tParts("match.wins_knockout", { name }) : tParts("match.wins", { name });
}

/**
 * What a row has to show for itself: its points, its boards, or how long it has lasted.
 * @param {MatchRow} row
 * @param {MatchView} match
 */
export function rowResult({ points, out_after, playing }, { teams, format, played }) {
  if (teams === 1) return t("match.cleared", { cleared: points, count: played });
  if (format !== "knockout") return t("units.points", { count: points });
  if (out_after !== null) return t("match.out_after", { number: out_after });
  return playing ? t("match.still_in") : t("match.never_out");
}

/**
 * @param {MatchRow[]} rows
 * @param {MatchView} match
 */
function rowNames(rows, match) {
  const names = rows.map((row) => rowName(row, match));
  return match.teams ? names : nameList(names);
}
