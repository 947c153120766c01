/** What an export holds of the day's board and of sent challenges, and how an import merges it. */

import { dailyItem, isDailyRecord, MOST_DAYS, recordDays } from "../../device/daily.js";
import { isSentChallenge, MOST_SENT, sentItem } from "../../device/sent-challenges.js";

/** @import {DailyRecord} from "../../device/daily.js" */
/** @import {SentChallenge} from "../../device/sent-challenges.js" */
/** @import {Part} from "./contents.js" */

/**
 * @param {(data: any) => boolean} check
 * @returns {(data: unknown) => boolean}
 */
const safely = (check) => (data) => {
  try {
    return check(data);
  } catch {
    return false;
  }
};

/** @type {Part<DailyRecord>} */
export const dailyPart = {
  gather: dailyItem.read,
  isValid: safely((record) => isDailyRecord(record) && record.days.length <= MOST_DAYS),
  // The file's key wins, so that both devices are one player. A refusal to be named stands.
  merge({ key, show_name, days }) {
    const own = dailyItem.read();
    const isNamed = own.show_name === false ? false : (show_name ?? own.show_name);
    dailyItem.write({ ...own, key: key ?? own.key, show_name: isNamed });
    recordDays(...days);
  },
};

/** @type {Part<SentChallenge[]>} */
export const sentChallengesPart = {
  gather: sentItem.read,
  isValid: safely((links) => links.every(isSentChallenge) && links.length <= MOST_SENT),
  merge(imported) {
    const links = new Map(sentItem.read().map((link) => [link.share, link]));
    for (const { share, time_ms, percent, beaten, seen } of imported) {
      const link = links.get(share) ?? { share, time_ms, percent, beaten, seen, skipped: 0 };
      links.set(share, { ...link, seen: Math.max(link.seen, seen) });
    }
    sentItem.write([...links.values()].slice(0, MOST_SENT));
  },
};
