/** Before and after a rush. */

import { createBoard } from "../../board/board.js";
import { learningItem } from "../../device/learning/progress.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { stepsFor } from "../answer.js";
import { proofOn, verdictLine } from "../explanation.js";
import { finishScreen } from "../finish-screen.js";
import { hubCard } from "../hub-card.js";
import { backToHub, showBeyondHub } from "../navigation.js";
import { puzzleSupply } from "../supply.js";
import { LIVES, Rush } from "./rules.js";
import { RUSH_ANCHOR, runRush } from "./run.js";

/** @import {Miss} from "./rules.js" */

export function openRush() {
  const best = learningItem.read().rush_best;
  const screen = finishScreen({
    emblem: "wait",
    title: t("rush.title"),
    detail: t("rush.rules", { lives: LIVES }),
    more: best > 0 && h("b", {}, t("rush.best", { best })),
    actions: waysOn(t("rush.start")),
  });
  showBeyondHub(screen, RUSH_ANCHOR);
}

/** @param {string} label Of the button that starts a rush. */
function waysOn(label) {
  const supply = puzzleSupply();
  supply.prepare(new Rush().lesson());
  function start() {
    const best = learningItem.read().rush_best;
    runRush(supply, (rush) => showResult(rush, best));
  }
  const back = button(t("learn.back"), backToHub, { kind: "quiet" });
  return [button(label, start, { kind: "primary" }), back];
}

/**
 * @param {Rush} rush
 * @param {number} best Before this rush.
 */
function showResult({ score, lives, misses }, best) {
  const isBest = score > best;
  const screen = finishScreen({
    emblem: isBest ? "trophy" : "wait",
    title: t("rush.score", { count: score }),
    detail: lives ? t("rush.time_up") : t("rush.out_of_lives"),
    isCelebrated: isBest,
    more: h(
      "div",
      { class: "stack" },
      isBest && h("b", { class: "warning" }, t("rush.new_best")),
      !isBest && best > 0 && h("b", {}, t("rush.best", { best })),
      misses.length > 0 && h("h2", { class: "caption" }, t("rush.missed")),
      ...misses.map(missCard),
    ),
    actions: waysOn(t("rush.again")),
  });
  showBeyondHub(screen, RUSH_ANCHOR);
}

/** @param {Miss} miss */
function missCard({ puzzle, answer }) {
  const title = t(`patterns.${puzzle.pattern}`);
  function onOpen() {
    const board = createBoard({ label: t("puzzle.board") });
    const proof = proofOn(board, puzzle, stepsFor(puzzle, answer), { answer });
    const side = h("div", { class: "stack" }, verdictLine(answer), ...proof);
    openDialog(title, board.el, side).classList.add("missed");
  }
  return hubCard({ icon: "hint", title, detail: t("rush.see_proof"), onOpen });
}
