/** One screen for the puzzles of the course, the rush and the player's own games. */

import { flagToggle } from "../board/flag-toggle.js";
import { isFlagMode, isSwapped, settings } from "../device/choices.js";
import { buzz, playHit, playSound } from "../device/feedback.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { problemText } from "../ui/problems.js";
import { REACTION_MS } from "../ui/tap-guard.js";
import { announce } from "../ui/toast.js";
import { isProvedBySteps, judge, stepsFor } from "./answer.js";
import { boardScreen } from "./board-screen.js";
import { answeredPicture, proofHeight, proofOn, verdictLine } from "./explanation.js";
import { puzzleBoard } from "./puzzle-board.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Problem} from "../lib/problems.js" */
/** @import {Puzzle} from "../protocol/types.js" */
/** @import {Answer, Mistake, Outcome} from "./answer.js" */

/**
 * @typedef {object} Question
 * @property {Puzzle} puzzle
 * @property {string} [note]
 * @property {Mistake} [mistake]
 * @property {(answer: Answer) => void} onAnswer
 * @property {() => void} [onNext] Without it there is no proof and no Next: the caller moves on.
 */

/** @param {string} title */
export function puzzleScreen(title) {
  const { el, tools, field, panel, setNote, setProgress } = boardScreen(title);
  const task = h("b");
  const advice = h("p", { class: "muted" });
  const onHide = settings.subscribe(drawTask);
  let hasAsked = false;
  drawTask();

  function drawTask() {
    setContent(task, isSwapped() ? t("puzzle.hold_safe") : t("puzzle.tap_safe"));
    setContent(advice, isFlagMode() ? t("puzzle.flag_mode_on") : t("puzzle.advice"));
    advice.className = isFlagMode() ? "warning" : "muted";
  }

  /**
   * @param {Outcome | "asking" | "waiting"} state
   * @param {Child[]} parts
   */
  function setPanel(state, ...parts) {
    setAttribute(el, "data-outcome", state);
    el.querySelector(".verdict")?.remove();
    panel.replaceChildren(...parts.filter((part) => part instanceof Node));
  }

  /** @param {Question} question */
  function ask(question) {
    const { puzzle, onNext } = question;
    const board = puzzleBoard(puzzle, answerWith);
    let isAnswered = false;

    /** @param {number | null} cell */
    function answerWith(cell) {
      const answer = judge(puzzle, cell);
      isAnswered = true;
      board.draw(answeredPicture(puzzle, answer));
      playOutcome(answer.outcome, board);
      if (answer.outcome === "right") praise(question, board, answer);
      else if (onNext) explain(question, board, answer);
      else if (cell === null) setPanel("shown", card(verdictLine(answer, t("puzzle.skipped"))));
      else setPanel(answer.outcome, card(verdictLine(answer)));
      focusVerdict();
      question.onAnswer(answer);
    }

    if (question.note) setNote(question.note);
    const giveUp = button(onNext ? t("puzzle.show_me") : t("puzzle.skip"), () => answerWith(null));
    setPanel("asking", card(task, advice), buttonRow(flagToggle(), giveUp));
    if (onNext) keepRoomForProof(question);
    tools.replaceChildren(board.zoomButton);
    field.replaceChildren();
    board.showIn(field);
    // On a board that shows whole, the keyboard's cursor would only give the place away.
    if (!board.zoomButton.hidden) board.centreOn(centreOf(puzzle));
    // The first leaves the focus on the title.
    if (hasAsked) board.focus();
    hasAsked = true;
    if (onNext) return;
    // It has come unasked, and a tap that is on its way was meant for the last one.
    board.draw({ locked: true });
    setTimeout(() => isAnswered || board.draw(), REACTION_MS);
  }

  /** @param {Question} question */
  function keepRoomForProof({ puzzle, mistake }) {
    const height = proofHeight(panel, puzzle, [...(mistake?.steps ?? []), ...puzzle.steps]);
    el.style.setProperty("--proof-height", `${height}px`);
  }

  /**
   * @param {Question} question
   * @param {ReturnType<typeof puzzleBoard>} board
   * @param {Answer} answer
   */
  function praise(question, board, answer) {
    const { puzzle, onNext } = question;
    const isProved = isProvedBySteps(puzzle, answer.cell);
    const name = isProved
      ? h("b", { class: "pattern-name" }, t(`patterns.${puzzle.pattern}`))
      : h("p", { class: "muted" }, t("puzzle.another"));
    announce(name.textContent);
    const why = button(isProved ? t("puzzle.why") : t("puzzle.see_another"), () => {
      explain(question, board, answer);
      focusVerdict();
    });
    setPanel(
      answer.outcome,
      card(verdictLine(answer), name),
      onNext && buttonRow(why, nextButton(onNext)),
    );
  }

  /**
   * @param {Question} question
   * @param {ReturnType<typeof puzzleBoard>} board
   * @param {Answer} answer
   */
  function explain({ puzzle, mistake, onNext }, board, answer) {
    const onward = onNext && nextButton(onNext);
    setPanel(
      answer.outcome,
      ...proofOn(board, puzzle, stepsFor(puzzle, answer, mistake), { answer, onward }),
    );
    // In the note's place, since the proof needs the whole panel.
    field.before(verdictLine(answer));
  }

  /** So that it is read out, and a second Enter skips nothing. */
  function focusVerdict() {
    /** @type {HTMLElement} */ (el.querySelector(".verdict")).focus({ preventScroll: true });
  }

  /**
   * Takes the puzzle away, and says why.
   * @param {HTMLElement} message
   * @param {HTMLElement} [way]
   */
  function interrupt(message, way) {
    tools.replaceChildren();
    field.replaceChildren(message);
    setPanel("waiting", way && buttonRow(way));
    way?.focus();
  }

  /**
   * Waits for a puzzle, and offers to try again for as long as none comes.
   * @param {() => Promise<Puzzle>} fetchPuzzle Rejects with a `Problem`.
   * @param {(puzzle: Puzzle) => void} onArrival Not called once the player has left.
   */
  async function waitFor(fetchPuzzle, onArrival) {
    interrupt(h("p", { class: "muted loading", role: "status" }, t("puzzle.loading")));
    const result = await fetchPuzzle().catch((/** @type {Problem} */ problem) => problem);
    if (!el.isConnected) return;
    if (!(result instanceof Error)) return onArrival(result);
    const retry = () => waitFor(fetchPuzzle, onArrival);
    interrupt(
      h("p", { class: "problem", role: "alert" }, problemText(result)),
      button(t("puzzle.try_again"), retry, { kind: "primary" }),
    );
  }

  return { el, onHide, setNote, setProgress, ask, waitFor, interrupt };
}

/**
 * @param {Outcome} outcome
 * @param {{shake: () => void}} board
 */
function playOutcome(outcome, board) {
  if (outcome === "shown") return;
  if (outcome === "right") {
    playSound("thaw");
    return buzz(20);
  }
  board.shake();
  if (outcome === "mine") return playHit();
  playSound("unmark");
  buzz(60);
}

/** @param {Puzzle} puzzle */
function centreOf({ steps, safe }) {
  return steps[steps.length - 1]?.numbers[0] ?? safe[0];
}

/** @param {() => void} onNext */
function nextButton(onNext) {
  return button(t("puzzle.continue"), onNext, { kind: "primary" });
}

/** @param {HTMLElement[]} buttons */
function buttonRow(...buttons) {
  return h("div", { class: "button-row" }, ...buttons);
}

/** @param {HTMLElement[]} lines */
function card(...lines) {
  return h("div", { class: "card puzzle-card" }, ...lines);
}
