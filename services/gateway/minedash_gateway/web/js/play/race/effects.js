/** What is heard, felt and announced when one snapshot of the race gives way to the next. */

import { playHit, playSound } from "../../device/feedback.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { throwConfetti } from "../../ui/confetti.js";
import { nameText } from "../../ui/names.js";
import { announce } from "../../ui/toast.js";

/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 * @param {{shake: () => void}} board
 */
export function playEffects(before, now, board) {
  if (now.countdown !== null && now.countdown !== before.countdown) {
    playSound("count");
    announce(String(now.countdown));
  }
  if (now.isPaused && !before.isPaused)
    announce(...tParts("announce.paused", { name: nameText(now.race.paused_by ?? "") }));
  if (now.cells && !before.cells) {
    if (now.race.has_countdown) playSound("go");
    announce(t("announce.go"));
  }
  if (before.board && now.board && now.board.hits > before.board.hits) {
    board.shake();
    playHit();
  }
  if (now.play !== before.play) playChangeOfPlay(before, now);
  for (const rival of now.race.racers) {
    const was = before.race.racers.find(({ seat }) => seat === rival.seat);
    if (rival !== now.you && rival.status === "cleared" && was?.status === "racing") {
      announce(...tParts("announce.rival_cleared", { name: nameText(rival.name) }));
    }
  }
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 */
function playChangeOfPlay(before, { play, frozenMs, now }) {
  if (play === "frozen") {
    announce(t("announce.frozen", { count: Math.ceil(frozenMs / 1000) }));
  } else if (play === "out") {
    announce(t("announce.out"));
  } else if (play === "racing" && before.play === "frozen") {
    playSound("thaw");
    announce(t("announce.thawed"));
  } else if (play === "cleared" && before.play !== "covered") {
    playSound("clear");
    throwConfetti();
    announce(t("announce.cleared", { time: formatTime(now) }));
  }
}
