/** The boards that the top bar has no room for. */

import { classicOptions } from "../device/choices.js";
import { h, setContent } from "../lib/dom.js";
import { describeShape } from "../lib/format.js";
import { t } from "../lib/text.js";
import { CLASSIC_SHAPES } from "../protocol/constants.js";
import { sizeCard } from "../sizes/card.js";
import { CUSTOM_FACTS, customForm } from "../sizes/custom-form.js";
import { button, choice, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { problemText } from "../ui/problems.js";
import { bestTimeKey } from "./game.js";

/** @import {Shape} from "../lib/boards.js" */
/** @import {Problem} from "../lib/problems.js" */
/** @import {ClassicGame} from "./game.js" */

/**
 * Built once, so that what was typed is still there the next time.
 * @param {ClassicGame} game
 * @returns {() => void} Opens it.
 */
export function boardsDialog(game) {
  const form = customForm(classicOptions.state.custom, startCustom, explain);
  const beginner = choice("size", form.clearProblem);
  const custom = choice("size", () => {}, ...sizeCard("custom", CUSTOM_FACTS, ""));
  const noGuess = toggle(t("classic.no_guess"), t("classic.no_guess_note"), () => {
    form.clearProblem();
    drawBeginner();
  });
  const start = button(t("setup.start"), onStart, { kind: "primary" });
  const sizes = h(
    "div",
    { class: "stack sizes", role: "radiogroup", "aria-label": t("setup.board") },
    beginner.el,
    custom.el,
  );
  /** @type {HTMLDialogElement | undefined} */
  let dialog;
  /** Numbers were typed, and no game has been started here since. */
  let isDraft = false;
  form.el.addEventListener("input", () => {
    isDraft = true;
  });
  form.el.addEventListener("focusin", () => {
    custom.input.checked = true;
  });

  function drawBeginner() {
    const facts = describeShape(CLASSIC_SHAPES.beginner);
    setContent(beginner.face, ...sizeCard("beginner", facts, bestTimeKey(noGuess.input.checked)));
  }

  async function onStart() {
    if (custom.input.checked) {
      if (!(await form.submit())) form.el.scrollIntoView({ block: "nearest" });
    } else if (game.start({ size: "beginner", no_guess: noGuess.input.checked })) finish();
  }

  /** @param {Shape} shape */
  async function startCustom(shape) {
    await game.startCustom(shape, noGuess.input.checked);
    finish();
  }

  function finish() {
    isDraft = false;
    dialog?.close();
  }

  /** @param {Problem} problem */
  function explain(problem) {
    if (problem.key !== "too_many_mines" || !noGuess.input.checked) return problemText(problem);
    return t("classic.too_dense", { count: problem.params.count });
  }

  return () => {
    const { size, no_guess } = classicOptions.state;
    (size === "custom" || isDraft ? custom : beginner).input.checked = true;
    noGuess.input.checked = no_guess;
    form.clearProblem();
    drawBeginner();
    dialog = openDialog(t("setup.more_boards"), sizes, form.el, noGuess.el, start);
  };
}
