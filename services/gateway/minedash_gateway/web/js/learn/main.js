/** The page at `/learn`: which screen its address leads to. */

import { openLesson } from "./course/lesson.js";
import { COURSE } from "./course/progress.js";
import { refreshHub, showHub } from "./hub.js";
import { startRouting } from "./navigation.js";
import { RUSH_ANCHOR } from "./rush/run.js";
import { openRush } from "./rush/screens.js";

function route() {
  const anchor = location.hash.slice(1);
  const lesson = COURSE.find((each) => each === anchor);
  if (lesson) openLesson(lesson);
  else if (anchor === RUSH_ANCHOR) openRush();
  else showHub();
}

startRouting(route);
// Games may have been played, or a day have passed, while the page was out of sight.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !document.querySelector("dialog[open]")) refreshHub();
});
