/** Width, height and mines. What is typed stays as it is, whatever is wrong with it. */

import { isMineCount, isSide } from "../lib/boards.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { parseWhole } from "../lib/numbers.js";
import { t } from "../lib/text.js";
import { MAX_SIDE, MIN_SIDE } from "../protocol/constants.js";
import { button } from "../ui/controls.js";
import { problemText } from "../ui/problems.js";

/** @import {Shape} from "../lib/boards.js" */
/** @import {Problem} from "../lib/problems.js" */

const [min, max] = [MIN_SIDE, MAX_SIDE];

export const CUSTOM_FACTS = t("custom.range", { min, max });

/**
 * @param {Shape} initial
 * @param {(shape: Shape) => Promise<unknown>} ask Puts it to the server. Rejects with a `Problem`.
 * @param {(problem: Problem) => string} [explain]
 */
export function customForm(initial, ask, explain = problemText) {
  const width = field(t("custom.width"), isSide, t("custom.bad_width", { min, max }));
  const height = field(t("custom.height"), isSide, t("custom.bad_height", { min, max }));
  const mines = field(t("custom.mines"), isMineCount, t("custom.bad_mines"));
  const fields = [width, height, mines];
  const message = h("p", { class: "outcome problem", id: "custom-problem", "aria-live": "polite" });
  const offer = button("", useMost);
  const el = h(
    "div",
    { class: "stack custom-form" },
    h("div", { class: "custom-fields" }, ...fields.map(({ el }) => el)),
    message,
    offer,
  );
  let most = 0;
  /** Counts edits and submissions, so that an answer about other numbers is not shown. */
  let turn = 0;

  /** @param {Shape} shape */
  function fill(shape) {
    width.input.value = String(shape.width);
    height.input.value = String(shape.height);
    mines.input.value = String(shape.mines);
    clearProblem();
  }

  /**
   * NaN stands for whatever is no number.
   * @returns {Shape}
   */
  const read = () => ({ width: width.read(), height: height.read(), mines: mines.read() });

  /** @returns {Promise<boolean>} Whether the server took the board. If not, the form says why. */
  async function submit() {
    const asked = ++turn;
    const wrong = fields.find(({ isValid }) => !isValid());
    if (wrong) {
      tell(wrong.problem, wrong.input);
      return false;
    }
    // More than this is too many for any board, and may be too long a number for the protocol.
    const count = Math.min(mines.read(), MAX_SIDE ** 2);
    try {
      await ask({ ...read(), mines: count });
      if (asked === turn) tell("");
      return true;
    } catch (problem) {
      if (asked === turn) tellRefusal(/** @type {Problem} */ (problem));
      return false;
    }
  }

  /** @param {Problem} problem */
  function tellRefusal(problem) {
    if (problem.key !== "too_many_mines") return tell(explain(problem));
    tell(explain(problem), mines.input);
    most = Number(problem.params.count);
    setContent(offer, t("custom.use_most", { count: most }));
    offer.hidden = false;
  }

  /**
   * @param {string} text
   * @param {HTMLInputElement} [culprit]
   */
  function tell(text, culprit) {
    setContent(message, text);
    offer.hidden = true;
    for (const { input } of fields) setAttribute(input, "aria-invalid", input === culprit);
  }

  function clearProblem() {
    turn++;
    tell("");
  }

  function useMost() {
    mines.input.value = String(most);
    submit();
  }

  el.addEventListener("input", clearProblem);
  el.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && target !== offer && !isComposing) submit();
  });
  fill(initial);
  return { el, fill, read, submit, clearProblem };
}

/**
 * @param {string} label
 * @param {(count: number) => boolean} accepts
 * @param {string} problem
 */
function field(label, accepts, problem) {
  // Not type="number", which drops digits and spaces that it does not know.
  const input = h("input", {
    class: "field",
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "done",
    "aria-describedby": "custom-problem",
    onfocus: () => input.select(),
  });
  const read = () => parseWhole(input.value);
  const el = h("label", {}, h("small", {}, label), input);
  return { el, input, read, problem, isValid: () => accepts(read()) };
}
