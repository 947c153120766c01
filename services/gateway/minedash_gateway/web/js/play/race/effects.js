/** What is heard, felt and announced when one snapshot of the race gives way to the next. */

import { playHit, playSound } from "../../device/feedback.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { throwConfetti } from "../../ui/confetti.js";
import { nameText } from "../../ui/players/names.js";
import { byTeam, sideOf } from "../../ui/players/teams.js";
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
  if (now.race.racers !== before.race.racers) announceOthers(before, now);
  if (now.race.closing && !before.race.closing && !now.race.ending) {
    playSound("count");
    const count = Math.round(((now.race.limit_ms ?? 0) - now.now) / 1000);
    announce(t("announce.closing", { count }));
  }
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 */
function announceOthers(before, { race, team, you }) {
  const earlier = new Map(before.race.racers.map((racer) => [racer.seat, racer]));
  for (const [rival] of byTeam(race.racers)) {
    if (team.includes(rival) || rival.time_ms === null) continue;
    if (earlier.get(rival.seat)?.time_ms !== null) continue;
    const name = rival.team ? sideOf(rival, race.racers).name : nameText(rival.name);
    announce(...tParts("announce.rival_cleared", { name }));
  }
  for (const mate of team) {
    if (mate !== you && mate.hits > (earlier.get(mate.seat)?.hits ?? mate.hits))
      announce(...tParts("announce.teammate_hit", { name: nameText(mate.name) }));
  }
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 */
function playChangeOfPlay(before, { play, frozenMs, now, you }) {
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
    const time = formatTime(now);
    announce(you?.team ? t("announce.team_cleared", { time }) : t("announce.cleared", { time }));
  }
}
