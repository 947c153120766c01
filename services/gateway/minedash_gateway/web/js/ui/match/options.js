/** What the host's choices mean, for the host and for everyone else. */

import { t } from "../../lib/text.js";
import { FREEZE_MS } from "../../protocol/constants.js";
import { formatName, MATCH_RACES } from "./words.js";

/** @import {ClosingTime, OptionsView, Penalty} from "../../protocol/types.js" */

/** @param {Penalty} penalty */
export function penaltyName(penalty) {
  return penalty === "out"
    ? t("setup.out")
    : t("setup.freeze", { seconds: FREEZE_MS[penalty] / 1000 });
}

/**
 * @param {Penalty} penalty
 * @param {boolean} [isSolo]
 */
export function describePenalty(penalty, isSolo) {
  if (penalty !== "out") return t("setup.freeze_note");
  return isSolo ? t("setup.solo_out_note") : t("setup.out_note");
}

/** @param {OptionsView} options */
export function describeFormat({ format, teams }) {
  const races = MATCH_RACES[format];
  if (format === "single") return t("ways.single_note");
  if (teams === 1) return races ? t("ways.match_together_note") : t("ways.knockout_together_note");
  return races ? t("ways.match_note", { count: races }) : t("ways.knockout_note");
}

/** @param {number} teams At least one. */
export function teamsName(teams) {
  return teams === 1 ? t("ways.together") : t("ways.team_count", { count: teams });
}

/** @param {number} teams */
export function describeTeams(teams) {
  if (!teams) return t("ways.no_teams_note");
  return teams === 1 ? t("ways.together_note") : t("ways.teams_note");
}

/** @param {ClosingTime} seconds */
export function describeClosing(seconds) {
  return seconds ? t("ways.closing_note", { seconds }) : t("ways.no_closing_note");
}

/**
 * With everyone on one board, its clear ends the race anyway.
 * @param {OptionsView} options
 */
export function hasClosingTime({ closing_s, teams }) {
  return closing_s > 0 && teams !== 1;
}

/**
 * "Match of 3" and "2 teams". None for an ordinary race.
 * @param {OptionsView} options
 */
export function chosenWays(options) {
  return [
    options.format !== "single" && formatName(options.format),
    options.teams && teamsName(options.teams),
    hasClosingTime(options) && t("ways.closing_on", { seconds: options.closing_s }),
  ].filter(Boolean);
}
