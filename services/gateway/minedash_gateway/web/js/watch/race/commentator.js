/** What is worth calling out in a race, and when. It has no DOM and no clock of its own. */

/** @import {RacerView} from "../../protocol/types.js" */
/** @import {Side} from "./sides.js" */

/**
 * @typedef {{kind: "hit" | "out", racers: RacerView[]}
 *   | {kind: "lead" | "clear", side: Side}
 *   | {kind: "closing"}} Call
 */

/** Until then, the order says little. */
export const OPENING_MS = 5000;
/** A lead counts once it has been held for so long. */
const LEAD_HELD_MS = 1500;
const BETWEEN_LEADS_MS = 6000;
/** A call is left to be read for so long, unless a greater one comes. */
const LEAST_MS = 2000;
const CALL_MS = 4500;
/** The least is first. */
const KINDS = ["hit", "lead", "out", "clear", "closing"];

export class Commentator {
  /** @type {{sides: Side[], closing: boolean} | null} */
  #seen = null;
  /** @type {number | undefined} The side that is known to lead. */
  #leader;
  #leaderAt = -Infinity;
  /** @type {{key: number | undefined, since: number}} The side that is in front just now. */
  #front = { key: undefined, since: 0 };
  /** @type {{call: Call, at: number} | null} */
  #latest = null;

  /** After a gap: what it sees next is taken as it stands, and none of it as news. */
  forget() {
    this.#seen = null;
    this.#latest = null;
  }

  /**
   * @param {Side[]} sides
   * @param {boolean} closing
   * @param {number} raceMs
   * @returns {{hit: RacerView[], call: Call | null}} Who has just hit a mine, and any new call.
   */
  see(sides, closing, raceMs) {
    const before = this.#seen;
    this.#seen = { sides, closing };
    const first = sides.filter(({ place }) => place === 1);
    const front = first.length === 1 ? first[0] : null;
    if (front?.key !== this.#front.key) this.#front = { key: front?.key, since: raceMs };
    if (!before) {
      this.#leader = raceMs < OPENING_MS ? undefined : front?.key;
      return { hit: [], call: null };
    }

    const hit = newlyHit(before.sides, sides);
    const out = hit.filter(({ status }) => status === "out");
    const cleared = newlyCleared(before.sides, sides);
    /** @type {Call | null} */
    let call = null;
    if (closing && !before.closing) call = { kind: "closing" };
    else if (cleared) call = { kind: "clear", side: cleared };
    else if (out.length) call = { kind: "out", racers: out };
    else if (hit.length) call = { kind: "hit", racers: hit };
    else if (front && sides.length > 1 && this.#hasTakenLead(front, raceMs))
      call = { kind: "lead", side: front };
    return { hit, call: call && this.#make(call, raceMs) };
  }

  /**
   * The call to show.
   * @param {number} raceMs
   */
  current(raceMs) {
    return this.#latest && raceMs - this.#latest.at < CALL_MS ? this.#latest.call : null;
  }

  /**
   * @param {Side} front
   * @param {number} raceMs
   */
  #hasTakenLead({ key, time_ms, isOut }, raceMs) {
    return (
      key !== this.#leader &&
      time_ms === null &&
      !isOut &&
      raceMs >= OPENING_MS &&
      raceMs - this.#front.since >= LEAD_HELD_MS &&
      raceMs - this.#leaderAt >= BETWEEN_LEADS_MS
    );
  }

  /**
   * Null if it has to give way. A lead is then offered again, while the rest show on the boards.
   * @param {Call} call
   * @param {number} raceMs
   */
  #make(call, raceMs) {
    const latest = this.#latest;
    const isBeingRead = latest && raceMs - latest.at < LEAST_MS;
    if (isBeingRead && KINDS.indexOf(call.kind) <= KINDS.indexOf(latest.call.kind)) return null;
    this.#latest = { call, at: raceMs };
    if (call.kind === "lead") [this.#leader, this.#leaderAt] = [call.side.key, raceMs];
    return call;
  }
}

/**
 * Someone who comes back to a race brings old hits along, so a newcomer's do not count.
 * @param {Side[]} before
 * @param {Side[]} now
 */
function newlyHit(before, now) {
  if (before === now) return [];
  const had = new Map(before.flatMap(({ members }) => members.map((m) => [m.seat, m.hits])));
  const racers = now.flatMap(({ members }) => members);
  return racers.filter(({ seat, hits }) => hits > (had.get(seat) ?? hits));
}

/**
 * The best placed, if there are several.
 * @param {Side[]} before
 * @param {Side[]} now
 */
function newlyCleared(before, now) {
  const wasRacing = (/** @type {Side} */ side) =>
    before.some(({ key, time_ms }) => key === side.key && time_ms === null);
  const cleared = now.filter((side) => side.time_ms !== null && wasRacing(side));
  return cleared.sort((a, b) => a.place - b.place).shift();
}
