/** A run of the puzzles that are ready, and its finish. */

import { duePuzzles, puzzlesItem } from "../../device/learning/puzzles.js";
import { joinSentences } from "../../lib/format.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { finishScreen } from "../finish-screen.js";
import { backToHub, showBeyondHub } from "../navigation.js";
import { puzzleScreen } from "../puzzle-screen.js";
import { comingBack, nextRun, recordAnswer } from "./deck.js";
import { mirrored } from "./mirror.js";
import { comeBackText, noteFor } from "./words.js";

/** @import {KeptPuzzle} from "../../device/learning/puzzles.js" */

export function startRun() {
  const run = nextRun(Date.now());
  if (!run.length) return backToHub(); // Another tab has answered them.
  const screen = showBeyondHub(puzzleScreen(t("own_puzzles.ask")));
  let right = 0;

  /** @param {number} index */
  function ask(index) {
    const kept = run[index];
    const { puzzle, cell, mistake } = mirrored(kept, kept.answers);
    const count = t("own_puzzles.count", { number: index + 1, total: run.length });
    screen.setProgress(count, index / run.length);
    screen.ask({
      puzzle,
      note: noteFor(kept, Date.now()),
      mistake: cell !== null && mistake.length ? { cell, steps: mistake } : undefined,
      onAnswer({ outcome }) {
        if (outcome === "right") right++;
        recordAnswer(kept, outcome === "right", Date.now());
        screen.setProgress(count, (index + 1) / run.length);
      },
      onNext: () => (index + 1 < run.length ? ask(index + 1) : finish(run, right)),
    });
  }

  ask(0);
}

/**
 * @param {KeptPuzzle[]} run
 * @param {number} right
 */
function finish(run, right) {
  const { kept, learnt } = puzzlesItem.read();
  const ids = run.map(({ id }) => id);
  const count = learnt.filter((id) => ids.includes(id)).length;
  const waiting = kept.filter(({ id }) => ids.includes(id));
  const sentences = comingBack(waiting, Date.now()).map(comeBackText);
  if (count) sentences.push(t("own_puzzles.learnt", { count }));
  const hasMore = duePuzzles(Date.now()).length > 0;
  const more = button(t("own_puzzles.more"), startRun, { kind: "primary" });
  const done = button(t("own_puzzles.done"), backToHub, hasMore ? {} : { kind: "primary" });
  showBeyondHub(
    finishScreen({
      title: t("own_puzzles.score", { right, total: run.length }),
      detail: joinSentences(...sentences),
      isCelebrated: right === run.length,
      actions: hasMore ? [more, done] : [done],
    }),
  );
}
