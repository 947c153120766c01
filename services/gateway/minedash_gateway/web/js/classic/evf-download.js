/** The review's way to keep a classic game. */

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { secondTapCheck } from "../ui/tap-guard.js";
import { toEvf } from "./evf.js";

/** @import {RaceView, Review, Standing} from "../protocol/types.js" */

/**
 * @param {Review} review
 * @param {Standing} standing
 * @param {RaceView} race
 */
export function downloadButton(review, standing, race) {
  if (review.missing_moves) return h("small", { class: "muted" }, t("review.no_download"));
  const result = standing.status === "cleared" ? "win" : "loss";
  const seconds = (review.end_ms / 1000).toFixed(3);
  const name = `minedash_${race.width}x${race.height}_${race.mines}_${result}_${seconds}.evf`;
  const isSecondTap = secondTapCheck();

  function save() {
    if (isSecondTap()) return;
    // The server keeps no date of a game.
    const bytes = toEvf(review, standing, { noGuess: race.no_guess, endedAt: Date.now() });
    download(new Blob([bytes], { type: "application/octet-stream" }), name);
  }

  return button(t("review.download"), save, { kind: "quiet" });
}
