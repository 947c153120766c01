/** What is heard, felt and announced when one snapshot of the race gives way to the next. */

import { playHit, playSound } from "../../device/feedback.js";
import { formatTime, plural } from "../../lib/format.js";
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
    announce("Paused by ", nameText(now.race.paused_by ?? ""), ".");
  if (now.cells && !before.cells) {
    if (now.race.has_countdown) playSound("go");
    announce("Go.");
  }
  if (before.board && now.board && now.board.hits > before.board.hits) {
    board.shake();
    playHit();
  }
  if (now.play !== before.play) playChangeOfPlay(before, now);
  for (const rival of now.race.racers) {
    const was = before.race.racers.find(({ seat }) => seat === rival.seat);
    if (rival !== now.you && rival.status === "cleared" && was?.status === "racing") {
      announce(nameText(rival.name), " has cleared the board.");
    }
  }
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 */
function playChangeOfPlay(before, { play, frozenMs, now }) {
  if (play === "frozen") {
    announce(`Mine! Frozen for ${plural(Math.ceil(frozenMs / 1000), "second")}.`);
  } else if (play === "out") {
    announce("Mine! You are out.");
  } else if (play === "racing" && before.play === "frozen") {
    playSound("thaw");
    announce("You can move again.");
  } else if (play === "cleared" && before.play !== "covered") {
    playSound("clear");
    throwConfetti();
    announce(`You cleared the board in ${formatTime(now)}.`);
  }
}
