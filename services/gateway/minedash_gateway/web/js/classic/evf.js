/**
 * A finished classic game as EVF version 4, the community's replay format, which is specified in
 * the repository of ms-toollib. Numbers are big-endian, and texts are UTF-8 ended by a zero.
 */

import { isOpen, neighbours } from "../board/cells.js";
import { FLAG, MINE, UNTOUCHED_MINE } from "../protocol/constants.js";

/** @import {Review, Standing} from "../protocol/types.js" */

/** @typedef {{atMs: number, cell: number, events: number[]}} Click */

const VERSION = 4;
const SOFTWARE = "Mine Dash";
const SQUARE_PX = 16;
const UNKNOWN_COUNTRY = "XX";
/** The bits between these two, which claim an official and a fair record, stay unset. */
const SUMMARY = { completed: 0x80, noFlags: 0x10 };
/** A question mark counts as blank, so it is written as one. */
const QUESTION_MARKS_OFF = 0x80;
const MODES = { standard: 0, noGuess: 5 };

const [LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP] = [2, 3, 4, 5];
const LEFT_CLICK = [LEFT_DOWN, LEFT_UP];
const RIGHT_CLICK = [RIGHT_DOWN, RIGHT_UP];
const BOTH_BUTTONS = [LEFT_DOWN, RIGHT_DOWN, RIGHT_UP, LEFT_UP];
const WAIT = 255;
const LONGEST_GAP_MS = { event: 0xff, wait: 0xffff };

/**
 * @param {Review} review With none of its moves missing.
 * @param {Standing} standing
 * @param {{noGuess: boolean, endedAt: number}} game `endedAt` is in milliseconds since 1970.
 */
export function toEvf(review, standing, { noGuess, endedAt }) {
  const { width, height, end_ms } = review;
  const { clicks, lastCells } = replay(review);
  // A win flags every mine, and a loss shows them, with each wrong flag as something else.
  const isMine = lastCells.map((shown) => [FLAG, MINE, UNTOUCHED_MINE].includes(shown));
  const hasFlags = clicks.some(({ events }) => events === RIGHT_CLICK);
  return Uint8Array.from([
    VERSION,
    (standing.status === "cleared" ? SUMMARY.completed : 0) | (hasFlags ? 0 : SUMMARY.noFlags),
    QUESTION_MARKS_OFF,
    height,
    width,
    ...integer(2, isMine.filter(Boolean).length),
    SQUARE_PX,
    ...integer(2, noGuess ? MODES.noGuess : MODES.standard),
    ...integer(2, standing.three_bv ?? 0),
    ...integer(4, end_ms),
    ...new TextEncoder().encode(UNKNOWN_COUNTRY),
    ...integer(8, (endedAt - end_ms) * 1000),
    ...integer(8, endedAt * 1000),
    // The software, then the player's name, tournament and id.
    ...[SOFTWARE, standing.name, "", ""].flatMap(text),
    ...integer(2, 0), // No device id.
    ...bitmap(isMine),
    ...integer(2, 0), // No custom metrics.
    ...mouseEvents(clicks, width),
    0,
    ...integer(2, 0), // No checksum.
  ]);
}

/**
 * The clicks that have the same effect under the format's rules, and the board that they leave.
 * @param {Review} review
 */
function replay({ start_cells, steps, width }) {
  const cells = [...start_cells];
  /** @type {Click[]} */
  const clicks = [];
  for (const { at_ms: atMs, action, cell, changes } of steps) {
    const before = cells[cell];
    for (const [changed, shown] of changes) cells[changed] = shown;
    if (action === "uncover") clicks.push({ atMs, cell, events: LEFT_CLICK });
    else if (action === "chord" && before === "0") {
      // The format has no chord on a blank.
      const around = neighbours(start_cells, width, cell);
      const opened = changes.filter(([at, shown]) => around.includes(at) && isOpen(shown));
      for (const [at] of opened) clicks.push({ atMs, cell: at, events: LEFT_CLICK });
    } else if (action === "chord") clicks.push({ atMs, cell, events: BOTH_BUTTONS });
    else if ((before === FLAG) !== (cells[cell] === FLAG)) {
      clicks.push({ atMs, cell, events: RIGHT_CLICK });
    }
  }
  return { clicks, lastCells: cells };
}

/**
 * Each has its time and place as a difference from the one before.
 * @param {Click[]} clicks
 * @param {number} width
 */
function* mouseEvents(clicks, width) {
  let last = { atMs: 0, x: 0, y: 0 };
  for (const { atMs, cell, events } of clicks) {
    const x = ((cell % width) + 0.5) * SQUARE_PX;
    const y = (Math.floor(cell / width) + 0.5) * SQUARE_PX;
    for (const event of events) {
      let gapMs = atMs - last.atMs;
      while (gapMs > LONGEST_GAP_MS.event) {
        const waitMs = Math.min(gapMs, LONGEST_GAP_MS.wait);
        yield* [WAIT, ...integer(2, waitMs)];
        gapMs -= waitMs;
      }
      yield* [event, gapMs, ...integer(2, x - last.x), ...integer(2, y - last.y)];
      last = { atMs, x, y };
    }
  }
}

/**
 * @param {number} length In bytes.
 * @param {number} value Negative in two's complement.
 */
function integer(length, value) {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigInt64(0, BigInt(value));
  return new Uint8Array(view.buffer, 8 - length);
}

/** @param {string} value */
function text(value) {
  return [...new TextEncoder().encode(value), 0];
}

/** @param {boolean[]} bits The first goes in the highest bit. */
function bitmap(bits) {
  const bytes = new Uint8Array(Math.ceil(bits.length / 8));
  bits.forEach((isSet, at) => {
    if (isSet) bytes[at >> 3] |= 0x80 >> (at & 7);
  });
  return bytes;
}
