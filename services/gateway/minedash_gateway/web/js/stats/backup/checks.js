/** Whether a record from a file is one that this page could have kept, and can show. */

import { isShape } from "../../lib/boards.js";
import { MAX_NAME_LENGTH, MAX_SEATS, MAX_TEAMS } from "../../protocol/constants.js";
import { ANIMAL_EMOJI } from "../../ui/animals.js";
import { ALL_SIZES, KINDS, KINDS_WITH_BEST_TIMES } from "../kinds.js";

/** @typedef {(value: any) => boolean} Check */

/** The last moment of the year 9999. */
const LATEST_DATE = 253_402_300_799_999;

/** @type {(least: number, most?: number) => Check} */
const whole =
  (least, most = Number.MAX_SAFE_INTEGER) =>
  (value) =>
    Number.isInteger(value) && value >= least && value <= most;
/** @type {(...choices: unknown[]) => Check} */
const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => value === null || check(value);
/** @type {(check: Check, most?: number) => Check} */
const listOf =
  (check, most = Infinity) =>
  (value) =>
    Array.isArray(value) && value.length <= most && value.every(check);
/** @type {(first: Check, second: Check) => Check} */
const pairOf = (first, second) => (value) =>
  Array.isArray(value) && first(value[0]) && second(value[1]);
/** @type {(pattern: RegExp) => Check} */
const matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {Check} */
const isObject = (value) => value instanceof Object && !Array.isArray(value);
/** @type {(fields: Record<string, Check>) => Check} */
function having(fields) {
  const checks = Object.entries(fields);
  return (value) => isObject(value) && checks.every(([name, check]) => check(value[name]));
}
/** @type {(fields: Record<string, Check>) => Check} */
function havingOnly(fields) {
  const [hasAll, count] = [having(fields), Object.keys(fields).length];
  return (value) => hasAll(value) && Object.keys(value).length === count;
}

const isCount = whole(0);
const isPercent = whole(0, 100);
const isFlag = oneOf(true, false);
const isText = matching(/^/);
const isId = matching(/^[\w.-]{1,100}$/);
const isName = matching(new RegExp(`^.{1,${MAX_NAME_LENGTH}}$`, "su"));
const isAnimal = orNull(oneOf(...Object.keys(ANIMAL_EMOJI)));

export const isBestTime = having({
  kind: oneOf(...KINDS_WITH_BEST_TIMES),
  size: oneOf(...ALL_SIZES),
  time_ms: isCount,
});

const GAME = {
  id: isId,
  at: whole(0, LATEST_DATE),
  kind: oneOf(...KINDS),
  size: oneOf(...ALL_SIZES),
  width: isCount,
  height: isCount,
  mines: isCount,
  time_ms: orNull(isCount),
  projected_ms: orNull(isCount),
  percent: isPercent,
  hits: isCount,
  place: orNull(whole(1)),
  boards: whole(1),
  hinted: isFlag,
  resumed: isFlag,
  team: isFlag,
  uneven: isFlag,
  practice: isFlag,
  settled: isFlag,
  rivals: listOf(havingOnly({ name: isName, animal: isAnimal, lead: whole(-1, 1) }), MAX_SEATS),
};
export const GAME_FIELDS = Object.keys(GAME);
const hasGameFields = havingOnly(GAME);

/** @type {Check} */
export const isGame = (game) => hasGameFields(game) && isShape(game);

/** The fields that the review's dialog reads. The server's others are carried as they are. */
const isStanding = having({
  seat: isCount,
  name: isName,
  colour: isCount,
  animal: isAnimal,
  team: orNull(whole(1, MAX_TEAMS)),
  kind: oneOf("human", "bot", "ghost"),
  place: whole(1),
  status: oneOf("racing", "cleared", "out"),
  uncovered_count: isCount,
  resumed: isFlag,
  timeline: listOf(pairOf(isCount, isPercent)),
});

/** @type {Check} */
function isReview(review) {
  if (!isShape({ ...review, mines: 1 }) || !Array.isArray(review.proofs)) return false;
  const squares = review.width * review.height;
  const isCell = whole(0, squares - 1);
  const isProofIndex = orNull(whole(0, review.proofs.length - 1));
  /** @type {(length: number) => Check} */
  const cellsOf = (length) => matching(new RegExp(`^[0-8.F?*MX]{${length}}$`));
  const isStep = having({
    at_ms: isCount,
    seat: isCount,
    action: oneOf("uncover", "chord", "flag", "question", "unmark"),
    cell: isCell,
    changes: listOf(pairOf(isCell, cellsOf(1))),
    mines: listOf(isCell),
    verdict: oneOf("proved", "guess", "mistake", "unknown", null),
    proof: isProofIndex,
    move_proof: isProofIndex,
  });
  const isProof = having({
    cell: isCell,
    numbers: listOf(isCell),
    mines: listOf(isCell),
    rule: isText,
    params: (params) => isObject(params) && Object.values(params).every(Number.isInteger),
    reason: isText,
  });
  return having({
    start_ms: isCount,
    end_ms: isCount,
    start_cells: cellsOf(squares),
    start_proof: isProofIndex,
    steps: listOf(isStep),
    proofs: listOf(isProof),
    stalls: listOf(having({ from_ms: isCount, to_ms: isCount })),
    missing_moves: oneOf("first", "last", "both", null),
    missing: orNull(isText),
  })(review);
}

const hasReplayFields = havingOnly({
  id: isId,
  review: isReview,
  standings: listOf(isStanding, MAX_SEATS),
});

/**
 * Its standings are those of the one board that the review is of.
 * @type {Check}
 */
export function isReplay(replay) {
  if (!hasReplayFields(replay)) return false;
  const { review, standings } = /** @type {import("../../device/history-store.js").KeptReplay} */ (
    replay
  );
  const own = standings.find(({ seat }) => seat === review.seat);
  return !!own && standings.every((each) => each === own || (own.team && each.team === own.team));
}
