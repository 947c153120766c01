/** Whether a record from a file is one that this page could have kept, and can show. */

import { isParams, isPattern, stepCheck } from "../../device/learning/puzzle-checks.js";
import { isShape } from "../../lib/boards.js";
import {
  having,
  havingOnly,
  isBoolean,
  isCount,
  isTimestamp,
  listOf,
  matching,
  oneOf,
  orNull,
  pairOf,
  someOf,
  whole,
} from "../../lib/checks.js";
import { MAX_NAME_LENGTH, MAX_SEATS, MAX_TEAMS, PATTERNS } from "../../protocol/constants.js";
import { ANIMAL_EMOJI } from "../../ui/players/animals.js";
import { ALL_SIZES, KINDS, KINDS_WITH_BEST_TIMES } from "../kinds.js";

/** @import {KeptReplay} from "../../device/history/database.js" */
/** @import {Check} from "../../lib/checks.js" */

const isPercent = whole(0, 100);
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
  at: isTimestamp,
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
  hinted: isBoolean,
  resumed: isBoolean,
  team: isBoolean,
  uneven: isBoolean,
  practice: isBoolean,
  settled: isBoolean,
  rivals: listOf(havingOnly({ name: isName, animal: isAnimal, lead: whole(-1, 1) }), MAX_SEATS),
};
export const GAME_FIELDS = Object.keys(GAME);
const hasGameFields = havingOnly(GAME);

/** @type {Check} */
export const isGame = (game) => hasGameFields(game) && isShape(game);

export const isTimedGame = havingOnly({
  id: isId,
  at: isTimestamp,
  times: listOf(
    havingOnly({ pattern: isPattern, count: isCount, lost_ms: isCount }),
    PATTERNS.length,
  ),
});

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
  resumed: isBoolean,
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
    params: isParams,
    reason: isText,
  });
  const isStepList = someOf(whole(0, review.proof_steps?.length - 1));
  return having({
    start_ms: isCount,
    end_ms: isCount,
    start_cells: cellsOf(squares),
    start_proof: isProofIndex,
    steps: listOf(isStep),
    proofs: listOf(isProof),
    proof_steps: listOf(stepCheck(squares)),
    steps_of_proofs: (lists) => listOf(isStepList)(lists) && lists.length === review.proofs.length,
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
  const { review, standings } = /** @type {KeptReplay} */ (replay);
  const own = standings.find(({ seat }) => seat === review.seat);
  return !!own && standings.every((each) => each === own || (own.team && each.team === own.team));
}
