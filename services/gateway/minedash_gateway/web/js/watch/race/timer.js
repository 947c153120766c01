/** The clock, which counts down when it is the rival or when the end is near. */

import { h, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts, wrapWords } from "../../lib/text.js";
import { timeLeft } from "../../net/clock.js";

/** @import {RaceView} from "../../protocol/types.js" */

export function raceTimer() {
  const time = h("b", { translate: "no" });
  const timer = h("div", { class: "tv-clock", role: "timer" }, time);
  const caption = h("p", { class: "caption problem" }, t("tv.closing"));
  let wasCountingDown = false;

  /**
   * @param {RaceView} race
   * @param {number} raceMs
   * @returns {number | null} The seconds left, if it shows those.
   */
  function update(race, raceMs) {
    const left = timeLeft(race, raceMs);
    const isCountingDown = left !== null;
    if (isCountingDown !== wasCountingDown) {
      const words = wrapWords(tParts("race.time_left", { time }), "small");
      timer.replaceChildren(...(isCountingDown ? words : [time]));
    }
    wasCountingDown = isCountingDown;
    timer.classList.toggle("problem", Boolean(left?.isUrgent));
    caption.hidden = !race.closing;
    setContent(time, formatTime(left ? left.seconds * 1000 : raceMs));
    return left?.seconds ?? null;
  }

  return { el: h("div", { class: "tv-timer" }, caption, timer), update };
}
