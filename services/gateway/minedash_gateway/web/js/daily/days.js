/** Today and yesterday as the server has them, kept fresh for as long as the page is looked at. */

import { knownKey, noteAttempt } from "../device/daily.js";
import { addDays } from "../lib/dates.js";
import { Store } from "../lib/store.js";
import { getJson } from "../net/api.js";

/** @import {Problem} from "../lib/problems.js" */
/** @import {Daily} from "../protocol/types.js" */

/**
 * @typedef {object} DaysState
 * @property {[today: Daily, yesterday: Daily] | null} days Null until the first answer.
 * @property {Problem | null} problem Why the latest asking failed.
 */

const [SOONEST_MS, USUAL_MS] = [1000, 60_000];
/** Pages that were left open do not all ask at the stroke of midnight. */
const SPREAD_MS = 2000;

/**
 * @param {string} path
 * @param {string} [method]
 */
export function askAboutDay(path, method) {
  return /** @type {Promise<Daily>} */ (getJson(`api/daily${path}`, { key: knownKey(), method }));
}

/** @param {Daily} daily */
const summary = ({ day, played, cleared, attempt, result, has_table }) =>
  JSON.stringify([day, played, cleared, attempt, result, has_table]);

/** @extends {Store<DaysState>} */
export class Days extends Store {
  #timer = 0;
  #waitMs = SOONEST_MS;
  /** Counts the askings, so that an overtaken answer is dropped. */
  #turn = 0;

  constructor() {
    super({ days: null, problem: null });
    // A timer stands still in a phone's pocket, and in the back-forward cache.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    window.addEventListener("online", () => this.refresh());
    this.refresh();
  }

  /** Never rejects. */
  refresh() {
    this.#waitMs = SOONEST_MS;
    return this.#ask(null);
  }

  /** @param {DaysState["days"]} known Its rows are kept if nothing seems to have changed. */
  async #ask(known) {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    const news = await readDays(known).then(
      (days) => ({ days, problem: null }),
      (/** @type {Problem} */ problem) => ({ problem }),
    );
    if (turn !== this.#turn) return;
    if ("days" in news) news.days.forEach(noteAttempt);
    this.set(news);
    this.#askLater();
  }

  #askLater() {
    const { days, problem } = this.state;
    const isUnsettled = problem || days?.some(({ attempt }) => attempt === "running");
    this.#waitMs = isUnsettled ? Math.min(2 * this.#waitMs, USUAL_MS) : USUAL_MS;
    const midnightMs = days && !problem ? days[0].next_in_ms + Math.random() * SPREAD_MS : Infinity;
    const ask = () => document.hidden || this.#ask(days);
    this.#timer = setTimeout(ask, Math.min(this.#waitMs, midnightMs));
  }
}

/**
 * @param {DaysState["days"]} known
 * @returns {Promise<[Daily, Daily]>}
 */
async function readDays(known) {
  const latest = await askAboutDay("");
  if (known && summary(known[0]) === summary(latest) && known[1].attempt !== "running") {
    return [{ ...latest, rows: known[0].rows }, known[1]];
  }
  return Promise.all([askAboutDay(`/${latest.day}`), askAboutDay(`/${addDays(latest.day, -1)}`)]);
}
