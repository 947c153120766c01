/** A lesson: a worked example, puzzles until the goal is met, and the way on. */

import { createBoard } from "../../board/board.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { boardScreen } from "../board-screen.js";
import { proofOn } from "../explanation.js";
import { finishScreen } from "../finish-screen.js";
import { backToHub, showBeyondHub } from "../navigation.js";
import { puzzleScreen } from "../puzzle-screen.js";
import { openRush } from "../rush/screens.js";
import { puzzleSupply } from "../supply.js";
import { exampleOf } from "./examples.js";
import { GOAL, noteSolved, solvedIn, suggestedLesson } from "./progress.js";

/** @import {Lesson} from "../../protocol/types.js" */
/** @import {Supply} from "../supply.js" */

/** @param {Lesson} lesson */
export function openLesson(lesson) {
  const supply = puzzleSupply();
  supply.prepare(lesson);
  const example = exampleOf(lesson);
  const screen = boardScreen(t(`patterns.${lesson}`));
  const board = createBoard({ label: t("course.example") });
  const start = button(t("course.try_it"), () => practise(lesson, supply));
  screen.setProgress(t("course.example"), startingCount(lesson) / GOAL);
  screen.setNote(t(`course.rules.${lesson}`));
  screen.el.classList.add("example");
  screen.field.append(board.el);
  screen.panel.append(...proofOn(board, example, example.steps, { onward: start }));
  showBeyondHub(screen, lesson);
}

/**
 * A lesson that is done starts afresh.
 * @param {Lesson} lesson
 */
function startingCount(lesson) {
  return solvedIn(lesson) % GOAL;
}

/**
 * @param {Lesson} lesson
 * @param {Supply} supply
 */
function practise(lesson, supply) {
  const screen = showBeyondHub(puzzleScreen(t(`patterns.${lesson}`)), lesson);
  let solved = startingCount(lesson);

  function drawProgress() {
    screen.setProgress(t("course.solved", { solved, goal: GOAL }), solved / GOAL);
  }

  function next() {
    if (solved === GOAL) return finish(lesson, supply);
    screen.waitFor(
      () => supply.take(lesson),
      (puzzle) =>
        screen.ask({
          puzzle,
          onAnswer({ outcome }) {
            if (outcome !== "right") return;
            solved += 1;
            noteSolved(lesson);
            drawProgress();
          },
          onNext: next,
        }),
    );
  }

  screen.setNote(t(`course.rules.${lesson}`));
  drawProgress();
  next();
}

/**
 * @param {Lesson} lesson
 * @param {Supply} supply
 */
function finish(lesson, supply) {
  const following = suggestedLesson(lesson);
  const onward = following
    ? button(t("course.next", { lesson: t(`patterns.${following}`) }), () => openLesson(following))
    : button(t("course.try_rush"), openRush);
  onward.classList.add("primary");
  const others = h(
    "div",
    { class: "button-row" },
    button(t("learn.back"), backToHub, { kind: "quiet" }),
    button(t("course.again"), () => practise(lesson, supply), { kind: "quiet" }),
  );
  const screen = finishScreen({
    title: following ? t("course.lesson_done") : t("course.all_done"),
    detail: t(`course.rules.${lesson}`),
    isCelebrated: true,
    actions: [onward, others],
  });
  showBeyondHub(screen);
}
