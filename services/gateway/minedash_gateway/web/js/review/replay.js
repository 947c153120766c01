/** A review as positions to show and moments to jump to. No elements, and no clock. */

import { authorCode, NOBODY } from "../board/authors.js";
import { isOpen } from "../board/cells.js";
import { t } from "../lib/text.js";
import { COVERED, FLAG, MINE } from "../protocol/constants.js";

/** @import {Review, Standing, ReviewStep} from "../protocol/types.js" */

/**
 * Several moves can share a millisecond, so a time alone does not name a position.
 * @typedef {{ms: number, movesMade: number}} Position
 */

/** @typedef {Position & {kind: "hit" | "guess" | "stall", untilMs: number, seat?: number}} KeyMoment */

export class Replay {
  #review;
  #standing;
  /** The cells before each move, and after the last. */
  #boards;

  /**
   * @param {Review} review
   * @param {Standing} standing
   */
  constructor(review, standing) {
    this.#review = review;
    this.#standing = standing;
    const cells = [...review.start_cells];
    this.#boards = [review.start_cells];
    for (const { changes } of review.steps) {
      for (const [cell, shown] of changes) cells[cell] = shown;
      this.#boards.push(cells.join(""));
    }
  }

  /**
   * @param {number} time
   * @returns {Position}
   */
  atTime(time) {
    const { start_ms, end_ms, steps } = this.#review;
    const ms = Math.max(start_ms, Math.min(time, end_ms));
    return { ms, movesMade: steps.filter((step) => step.at_ms <= ms).length };
  }

  /**
   * @param {number} count One more than there are leads to the end of the game.
   * @returns {Position}
   */
  afterMoves(count) {
    const { start_ms, end_ms, steps } = this.#review;
    if (count > steps.length) return { ms: end_ms, movesMade: steps.length };
    return count > 0
      ? { ms: steps[count - 1].at_ms, movesMade: count }
      : { ms: start_ms, movesMade: 0 };
  }

  /** @param {Position} position */
  isOver({ ms, movesMade }) {
    return ms >= this.#review.end_ms && movesMade === this.#review.steps.length;
  }

  /**
   * A hit or a guess leads to just before the move, which is where it is explained.
   * @returns {KeyMoment[]}
   */
  moments() {
    const { steps, stalls } = this.#review;
    /** @type {KeyMoment[]} */
    const moments = stalls.map(({ from_ms, to_ms }) => ({
      ...this.atTime(from_ms),
      kind: "stall",
      untilMs: to_ms,
    }));
    steps.forEach(({ at_ms, mines, verdict, seat }, movesMade) => {
      const kind = mines.length ? "hit" : "guess";
      if (mines.length || verdict === "guess") {
        moments.push({ ms: at_ms, movesMade, kind, untilMs: at_ms, seat });
      }
    });
    return moments.sort((a, b) => a.ms - b.ms || a.movesMade - b.movesMade);
  }

  /**
   * Who made each cell what it is, as in a board's `authors`.
   * @param {Position} position
   * @param {Standing[]} team
   */
  authors({ movesMade }, team) {
    const codes = Array.from(this.#review.start_cells, () => NOBODY);
    for (const { seat, cell: tapped, changes } of this.#review.steps.slice(0, movesMade)) {
      const player = team.find((each) => each.seat === seat);
      for (const [cell, shown] of changes) {
        // The flags that a clear puts down are nobody's.
        const isMade = player && shown !== COVERED && (shown !== FLAG || cell === tapped);
        codes[cell] = isMade ? authorCode(player.colour) : NOBODY;
      }
    }
    return codes.join("");
  }

  /**
   * Just before a player's last hit, if that is among the moves.
   * @param {number} seat
   */
  lastHit(seat) {
    return this.moments()
      .filter((moment) => moment.kind === "hit" && moment.seat === seat)
      .pop();
  }

  /**
   * The board just before a move, and what there is to say of that move. If it has no proof of its
   * own and the player was stuck, a square that they could have uncovered is shown instead.
   * @param {Position} position
   */
  view({ movesMade }) {
    const { steps, start_proof } = this.#review;
    const cells = this.#boards[movesMade];
    /** @type {(ReviewStep | undefined)[]} */
    const [last, move] = [steps[movesMade - 1], steps[movesMade]];
    const own = this.#proof(move?.move_proof);
    const other = this.#proof(last ? last.proof : start_proof);
    const verdict = move?.verdict;
    const isDoubtful = verdict === "guess" || verdict === "unknown";
    const wasStuck = !move || isDoubtful || (!verdict && this.#isStalled(last, move));
    const told = {
      cells,
      move: move?.cell,
      seat: move?.seat,
      isMistake: verdict === "mistake",
      isWarning: isDoubtful || verdict === "mistake",
      headline: move
        ? t(`review.move.${kindOf(move)}`, { number: movesMade + 1, total: steps.length })
        : t("review.no_more_moves"),
    };
    if (own) return { ...told, proof: own, note: "" };
    if (other && wasStuck) return { ...told, proof: other, note: t("review.safe_instead") };
    return { ...told, proof: null, note: other ? "" : this.#withoutProof(cells, !move) };
  }

  /** Before each move, and after the last. */
  views() {
    return this.#boards.map((_, movesMade) => this.view(this.afterMoves(movesMade)));
  }

  /** @param {number | null | undefined} index */
  #proof(index) {
    if (typeof index !== "number") return null;
    const { proofs, proof_steps, steps_of_proofs } = this.#review;
    const { cell, reason } = proofs[index];
    return { cell, reason, steps: steps_of_proofs[index].map((step) => proof_steps[step]) };
  }

  /**
   * @param {ReviewStep | undefined} last
   * @param {ReviewStep} move
   */
  #isStalled(last, move) {
    const { stalls, start_ms } = this.#review;
    const since = last?.at_ms ?? start_ms;
    return stalls.some(({ from_ms, to_ms }) => from_ms <= move.at_ms && since < to_ms);
  }

  /**
   * @param {string} cells
   * @param {boolean} isLast A team plays on past a mine.
   */
  #withoutProof(cells, isLast) {
    const { status, uncovered_count } = this.#standing;
    const uncovered = [...cells].filter(isOpen).length;
    if (!uncovered) return t("review.first_square");
    if (status === "cleared" && uncovered === uncovered_count) return t("review.cleared");
    if (status === "out" && isLast && cells.includes(MINE)) return t("review.lost");
    return t("review.no_proof");
  }
}

/** @param {ReviewStep} step */
function kindOf({ action, verdict, mines }) {
  return mines.length && verdict !== "mistake" ? "hit" : (verdict ?? action);
}
