/** The challenge links that this device has sent, and which of them have been beaten. */

import { Problem } from "../lib/problems.js";
import { getJson } from "../net/api.js";
import { knownKey } from "./daily.js";
import { storedItem } from "./storage.js";

/** @import {ChallengeTable, TableRow} from "../protocol/types.js" */

/**
 * @typedef {object} SentChallenge
 * @property {string} share
 * @property {number | null} time_ms The sender's. Null unless they cleared the board.
 * @property {number} percent
 * @property {number} beaten By how many runs, when the server was last asked.
 * @property {number} seen By how many, when the player last looked.
 * @property {number} skipped How many checks have passed it over since then.
 */

/** @typedef {{sent: SentChallenge, rows: TableRow[]}} Beaten The rows that beat it, best first. */

const GONE = ["share_not_found", "share_taken_down"];

export const MOST_SENT = 20;
/** Each check asks about so many of the newest, and so many of the others in turn. */
const [NEWEST_ASKED, OLDER_ASKED] = [2, 2];

export const sentItem = storedItem({
  key: "sent-challenges",
  version: 1,
  noun: "sent_challenges",
  empty: /** @type {SentChallenge[]} */ ([]),
  isValid: (links) => links.every(isSentChallenge),
});

/** @param {SentChallenge} link */
export function isSentChallenge({ share, time_ms, percent, beaten, seen, skipped }) {
  const counts = [time_ms === null ? 0 : time_ms, percent, beaten, seen, skipped];
  const isShare = typeof share === "string" && /^\w{1,64}$/.test(share);
  return isShare && counts.every((count) => Number.isSafeInteger(count) && count >= 0);
}

/**
 * @param {string} share
 * @param {Pick<SentChallenge, "time_ms" | "percent">} result The one to beat.
 */
export function rememberSent(share, { time_ms, percent }) {
  const links = sentItem.read();
  if (links.some((link) => link.share === share)) return;
  const link = { share, time_ms, percent, beaten: 0, seen: 0, skipped: 0 };
  sentItem.write([link, ...links].slice(0, MOST_SENT));
}

/**
 * @param {string} share
 * @param {Partial<SentChallenge>} changes
 */
function update(share, changes) {
  sentItem.write(
    sentItem.read().map((link) => (link.share === share ? { ...link, ...changes } : link)),
  );
}

/**
 * @param {SentChallenge} sent
 * @param {TableRow[]} rows
 */
function rowsThatBeat(sent, rows) {
  /** @param {TableRow} row */
  const beats = ({ time_ms, percent }) =>
    time_ms === null ? percent > sent.percent : time_ms < (sent.time_ms ?? Infinity);
  return rows.filter((row) => !row.own && beats(row));
}

/**
 * Null unless the link was sent from here, and some of these rows beat it.
 * @param {string} share
 * @param {TableRow[]} table
 * @returns {Beaten | null}
 */
export function beatenIn(share, table) {
  const sent = sentItem.read().find((link) => link.share === share);
  const rows = sent ? rowsThatBeat(sent, table) : [];
  return sent && rows.length ? { sent, rows } : null;
}

/**
 * The player has been shown these rows, so only a further run that beats the link is news.
 * @param {string} share
 * @param {TableRow[]} rows
 */
export function markSeen(share, rows) {
  const seen = beatenIn(share, rows)?.rows.length;
  if (seen) update(share, { seen, beaten: seen });
}

/**
 * The links that have been beaten since the player last looked. It never rejects. A link is forgotten
 * when the server says that it has expired, so the device's clock has no say.
 * @param {(path: string, options: {key?: string}) => Promise<unknown>} [get]
 * @returns {Promise<Beaten[]>}
 */
export async function newlyBeaten(get = getJson) {
  const links = sentItem.read();
  if (!links.length) return [];
  /** @param {SentChallenge} link */
  const urgency = ({ beaten, seen, skipped }) => (beaten > seen ? MOST_SENT : 0) + skipped;
  const older = links.slice(NEWEST_ASKED).sort((a, b) => urgency(b) - urgency(a));
  const asked = [...links.slice(0, NEWEST_ASKED), ...older.slice(0, OLDER_ASKED)];
  sentItem.write(
    links.map((link) => ({ ...link, skipped: asked.includes(link) ? 0 : link.skipped + 1 })),
  );

  /** @param {SentChallenge} sent */
  async function ask(sent) {
    try {
      const table = await get(`api/shares/${sent.share}/table`, { key: knownKey() });
      const rows = rowsThatBeat(sent, /** @type {ChallengeTable} */ (table).rows);
      update(sent.share, { beaten: rows.length });
      if (rows.length > sent.seen) return [{ sent, rows }];
    } catch (error) {
      if (error instanceof Problem && GONE.includes(error.key))
        sentItem.write(sentItem.read().filter(({ share }) => share !== sent.share));
    }
    return [];
  }
  return (await Promise.all(asked.map(ask))).flat();
}
