/** The kinds of game and the sizes, in the order in which the page offers them. */

import { t } from "../lib/text.js";

/** @import {Kind} from "../device/history/database.js" */
/** @import {Size} from "../protocol/types.js" */

/** @type {Record<Kind, string>} */
export const KIND_NAMES = {
  solo: t("stats.kinds.solo"),
  race: t("stats.kinds.race"),
  daily: t("stats.kinds.daily"),
  challenge: t("stats.kinds.challenge"),
  classic: t("stats.kinds.classic"),
  classic_no_guess: t("stats.kinds.classic_no_guess"),
};

export const KINDS = /** @type {Kind[]} */ (Object.keys(KIND_NAMES));

/** @type {Kind[]} Those that are also a `best_time_key`, and whose best the other pages show. */
export const KINDS_WITH_BEST_TIMES = ["solo", "classic", "classic_no_guess"];

/** @type {Size[]} */
export const ALL_SIZES = ["beginner", "easy", "medium", "hard", "large", "expert", "custom"];
