/** Everything that there is to learn, with one thing suggested. */

import { learningItem } from "../device/learning/progress.js";
import { duePuzzles, puzzlesItem } from "../device/learning/puzzles.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { backHome } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { show } from "../ui/stage.js";
import { openLesson } from "./course/lesson.js";
import { COURSE, GOAL, solvedIn, suggestedLesson } from "./course/progress.js";
import { openFirstLesson } from "./first-lesson/dialog.js";
import { hubCard } from "./hub-card.js";
import { ownPuzzlesCard } from "./own/card.js";
import { openRush } from "./rush/screens.js";

/** @import {Lesson} from "../protocol/types.js" */

export function showHub() {
  const ownPuzzles = ownPuzzlesCard();
  const { first_lesson, rush_best } = learningItem.read();
  const { kept, learnt } = puzzlesItem.read();
  const lesson = suggestedLesson();
  const hasPuzzlesDue = duePuzzles(Date.now()).length > 0;
  // Whoever has gone on to other things is not sent back to the start.
  const hasOwnPuzzles = kept.length > 0 || learnt.length > 0;
  const isNew = !first_lesson && !hasOwnPuzzles && !rush_best && !COURSE.some(solvedIn);
  const isFree = !isNew && !hasPuzzlesDue;

  const firstLesson = hubCard({
    icon: first_lesson ? "check" : "play",
    title: t("learn.first_lesson"),
    detail: first_lesson ? t("learn.first_lesson_done") : t("learn.first_lesson_detail"),
    onOpen: () => openFirstLesson({ onClose: refreshHub }),
    isNext: isNew,
  });
  const rush = hubCard({
    icon: "wait",
    title: t("rush.title"),
    detail: rush_best ? t("rush.best", { best: rush_best }) : t("rush.detail"),
    onOpen: openRush,
    isNext: isFree && !lesson,
  });
  const cards = h(
    "div",
    { class: "stack" },
    isNew && firstLesson,
    isFree && lesson && nextLessonCard(lesson),
    ownPuzzles,
    rush,
    !isNew && !first_lesson && firstLesson,
  );
  const title = h("h1", {}, t("learn.title"));
  const topBar = h("div", { class: "top-bar" }, backHome(), title);
  const course = h("div", { class: "stack" }, courseList(lesson), first_lesson && firstLesson);
  const columns = h("div", { class: "hub-columns" }, cards, course);
  show({ el: h("main", { class: "screen hub" }, topBar, columns) });
}

/** If the hub is what is shown. */
export function refreshHub() {
  if (document.querySelector(".hub")) showHub();
}

/** @param {Lesson} lesson */
function nextLessonCard(lesson) {
  return hubCard({
    icon: "play",
    title: t("course.next", { lesson: t(`patterns.${lesson}`) }),
    detail: t("course.position", { number: COURSE.indexOf(lesson) + 1, total: COURSE.length }),
    onOpen: () => openLesson(lesson),
    isNext: true,
  });
}

/** @param {Lesson | undefined} suggested */
function courseList(suggested) {
  const rows = COURSE.map((lesson) => h("li", {}, lessonRow(lesson, lesson === suggested)));
  return h(
    "section",
    { class: "stack" },
    h("h2", { class: "caption" }, t("course.title")),
    h("ol", { class: "card lessons" }, ...rows),
  );
}

/**
 * @param {Lesson} lesson
 * @param {boolean} isSuggested
 */
function lessonRow(lesson, isSuggested) {
  const solved = solvedIn(lesson);
  const isDone = solved === GOAL;
  const pips = Array.from({ length: GOAL }, (_, pip) =>
    h("i", { class: pip < solved ? "on" : "" }),
  );
  const progress = t("course.solved", { solved, goal: GOAL });
  const number = isDone ? icon("check") : String(COURSE.indexOf(lesson) + 1);
  return h(
    "button",
    {
      type: "button",
      class: "row",
      "aria-current": isSuggested ? "step" : null,
      onclick: () => openLesson(lesson),
    },
    h("i", { class: `emblem ${isDone ? "done" : ""}`, "aria-hidden": true }, number),
    h("b", { class: "grow" }, t(`patterns.${lesson}`)),
    h("span", { class: "pips", role: "img", "aria-label": progress }, ...pips),
  );
}
