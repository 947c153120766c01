import { inHistory, resultOf } from "../device/history/database.js";
import { openDialogs } from "../lib/dom.js";
import { report } from "../lib/problems.js";
import { t } from "../lib/text.js";
import { openReview } from "../review/dialog.js";
import { iconButton } from "../ui/controls.js";
import { toast } from "../ui/toast.js";

/** @import {KeptReplay} from "../device/history/database.js" */

/**
 * @param {string} id Of a game.
 * @param {string} label
 */
export function replayButton(id, label) {
  const el = iconButton("play", label, () =>
    inHistory("readonly", ({ replays }) => resultOf(replays.get(id))).then(watch, report),
  );
  el.classList.add("watch-replay");
  return el;
}

/** @param {KeptReplay | undefined} replay A game in another tab may have pushed it out. */
function watch(replay) {
  if (!replay) return toast(t("stats.replay_gone"));
  if (openDialogs().length) return; // A second tap came while the first was being read.
  const { review, standings } = replay;
  openReview({ standings, load: async () => review, you: review.seat, autoplay: true });
}
