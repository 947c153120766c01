/** A rush as it is played: its puzzles, its clock and its pauses. */

import { playSound } from "../../device/feedback.js";
import { learningItem, noteLearning } from "../../device/learning/progress.js";
import { h, setContent, whileShown } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/toast.js";
import { showBeyondHub } from "../navigation.js";
import { puzzleScreen } from "../puzzle-screen.js";
import { LIVES, RUSH_MS, Rush } from "./rules.js";

/** @import {Puzzle} from "../../protocol/types.js" */
/** @import {Answer} from "../answer.js" */
/** @import {Supply} from "../supply.js" */

export const RUSH_ANCHOR = "rush";
/** How long a verdict stays. Longer than a double tap, and off the clock. */
const VERDICT_MS = { right: 600, missed: 1500 };
const WARNING_S = 10;

/**
 * @param {Supply} supply
 * @param {(rush: Rush) => void} onOver
 */
export function runRush(supply, onOver) {
  const rush = new Rush();
  const screen = puzzleScreen(t("rush.title"));
  const tally = h("span", { class: "rush-tally" });
  let verdictTimer = 0;

  function next() {
    if (rush.isOver(performance.now())) return onOver(rush);
    screen.waitFor(() => supply.take(rush.lesson(), rush.lesson(1)), ask);
  }

  /** @param {Puzzle} puzzle */
  function ask(puzzle) {
    if (document.hidden) return pause();
    screen.ask({ puzzle, onAnswer: (answer) => record(puzzle, answer) });
    rush.startClock(performance.now());
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Answer} answer
   */
  function record(puzzle, answer) {
    rush.record(puzzle, answer, performance.now());
    // At once, so that leaving early loses no best.
    if (rush.score > learningItem.read().rush_best) noteLearning({ rush_best: rush.score });
    drawTally();
    verdictTimer = setTimeout(next, VERDICT_MS[answer.outcome === "right" ? "right" : "missed"]);
  }

  /** The puzzle does not come back, or it could be thought over off the clock. */
  function pause() {
    rush.stopClock(performance.now());
    const resume = button(t("rush.resume"), next, { kind: "primary", icon: "play" });
    screen.interrupt(h("p", {}, t("rush.paused")), resume);
  }

  function pauseIfHidden() {
    if (document.hidden && rush.isRunning) pause();
  }

  function drawTally() {
    const hearts = Array.from({ length: LIVES }, (_, life) =>
      h("i", { class: life < rush.lives ? "life" : "life lost" }, icon("heart")),
    );
    const lives = { role: "img", "aria-label": t("rush.lives", { count: rush.lives }) };
    const score = h("b", {}, t("rush.score", { count: rush.score }));
    setContent(tally, score, h("span", lives, ...hearts));
  }

  function tick() {
    const leftMs = rush.leftMs(performance.now());
    const seconds = Math.ceil(leftMs / 1000);
    screen.setProgress(formatTime(seconds * 1000), seconds / (RUSH_MS / 1000));
    if (seconds <= WARNING_S && !screen.el.classList.contains("ending")) {
      screen.el.classList.add("ending");
      playSound("count");
      announce(t("rush.seconds_left", { count: seconds }));
    }
    if (!leftMs) onOver(rush);
  }

  function onHide() {
    screen.onHide();
    clearTimeout(verdictTimer);
    document.removeEventListener("visibilitychange", pauseIfHidden);
  }

  document.addEventListener("visibilitychange", pauseIfHidden);
  screen.el.classList.add("rush");
  screen.setNote(tally);
  showBeyondHub({ el: screen.el, onHide }, RUSH_ANCHOR);
  drawTally();
  tick();
  whileShown(screen.el, tick);
  next();
}
