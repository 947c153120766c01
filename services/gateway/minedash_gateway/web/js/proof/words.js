/** A step of a proof in words. No elements. */

import { placeName } from "../board/square.js";
import { joinSentences } from "../lib/format.js";
import { t } from "../lib/text.js";
import { needsOf } from "./marks.js";

/** @import {ProofStep} from "../protocol/types.js" */
/** @import {Position} from "./marks.js" */

const UNBROKEN_HYPHEN = "\u2011";

/**
 * Empty for a rule that this page does not know.
 * @param {ProofStep} step
 * @param {Position} position
 */
export function stepText(step, position) {
  const needs = needsOf(step, position);
  const argument =
    step.rule === "shared" || step.rule === "needs_unshared"
      ? pairText(step, needs, position)
      : ruleText(step, needs);
  if (!argument || !step.pattern.startsWith("reduced")) return argument;
  const shown = step.numbers.map((cell) => position.cells[cell]).join(UNBROKEN_HYPHEN);
  return joinSentences(t("proof.reduced", { shown, left: needs.join(UNBROKEN_HYPHEN) }), argument);
}

/**
 * @param {ProofStep} step
 * @param {number[]} needs
 */
function ruleText({ rule, params, safe }, needs) {
  const isFilling = rule === "needs_all";
  const argument = t(`proof.rules.${rule}`, {
    ...params,
    count: isFilling ? needs[0] : params.count,
    context: isFilling && params.count > 0 && "more",
    defaultValue: "",
  });
  const isLine = rule === "one_two_one" || rule === "one_two_two_one";
  return joinSentences(
    argument && params.mines_left > 0 && t("proof.mines_left", { count: params.mines_left }),
    argument,
    isLine && safe.length > 0 && t("proof.ends_complete"),
  );
}

/**
 * The second number puts all that the first still needs in the squares that they share.
 * @param {ProofStep} step
 * @param {number[]} needs
 * @param {Position} position
 */
function pairText({ numbers: [one, other], safe }, [room, need], position) {
  const [first, second] = [position.cells[one], position.cells[other]];
  const [firstSide, context] = [
    placeInPair(one, other, position),
    placeInPair(other, one, position),
  ];
  return joinSentences(
    need > room
      ? t("proof.pair.overflows", { first, second, room, count: need, context })
      : t("proof.pair.inside", { first, second, count: need, context }),
    safe.length > 0 && t("proof.pair.completes", { first, count: room, context: firstSide }),
  );
}

/**
 * Two of a kind go by their places, and each place has whole sentences of its own.
 * @param {number} cell
 * @param {number} other
 * @param {Position} position
 */
function placeInPair(cell, other, { cells, width }) {
  if (cells[cell] !== cells[other]) return false;
  const across = (cell % width) - (other % width);
  if (across) return across < 0 ? "left" : "right";
  return cell < other ? "upper" : "lower";
}

/**
 * What others see lit, for a screen reader.
 * @param {ProofStep} step
 * @param {number} width
 */
export function placesText({ numbers, known, shared, mines, safe }, width) {
  return joinSentences(
    ...Object.entries({ evidence: numbers, known, shared, mine: mines, safe }).map(
      ([mark, cells]) =>
        cells.length > 0 &&
        t("proof.places", {
          mark: t(`board.marks.${mark}`),
          places: cells.map((cell) => placeName(cell, width)),
        }),
    ),
  );
}
