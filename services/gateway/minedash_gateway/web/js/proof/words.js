/** A step of a proof in words. No elements. */

import { placeName } from "../board/square.js";
import { t } from "../lib/text.js";
import { needsOf } from "./marks.js";

/** @import {ProofStep} from "../protocol/types.js" */
/** @import {Position} from "./marks.js" */

/** @param {(string | false | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * Empty for a rule that this page does not know.
 * @param {ProofStep} step
 * @param {Position} position
 */
export function stepText(step, position) {
  const digits = step.numbers.map((cell) => Number(position.cells[cell]));
  const needs = needsOf(step, position);
  const argument = argumentOf(step, digits, needs);
  if (!argument || !step.pattern.startsWith("reduced")) return argument;
  const reduction = t("proof.reduced", { shown: digits.join("-"), left: needs.join("-") });
  return sentences(reduction, argument);
}

/**
 * @param {ProofStep} step
 * @param {number[]} digits
 * @param {number[]} needs
 */
function argumentOf({ rule, params, mines }, digits, needs) {
  if (rule === "shared" || rule === "needs_unshared") {
    const [first, second] = digits;
    const context = first === second && "twins";
    // A text has one plural form, so a second count comes with its noun.
    const needed = t("proof.mines", { count: needs[1], context: needs[1] < second && "more" });
    const [room, count] = [needs[0], needs[1] - needs[0]];
    if (!mines.length) return t("proof.pair.inside", { first, second, needed, context });
    return sentences(
      t("proof.pair.overflows", { first, second, needed, room, count, context }),
      rule === "shared" && t("proof.pair.completes", { first, context }),
    );
  }
  const isFilling = rule === "needs_all";
  return t(`proof.rules.${rule}`, {
    ...params,
    count: isFilling ? needs[0] : params.count,
    context: isFilling && params.count > 0 && "more",
    mines_left: t("proof.mines", { count: params.mines_left ?? 0 }),
    defaultValue: "",
  });
}

/**
 * What others see lit, for a screen reader.
 * @param {ProofStep} step
 * @param {number} width
 */
export function placesText({ numbers, known, shared, mines, safe }, width) {
  return sentences(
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
