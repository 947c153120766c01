/** The clock, which counts down when it is the rival or when the end is near. */

import { h, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts, wrapWords } from "../../lib/text.js";
import { lastMinuteMs, timeLeftMs } from "../../net/clock.js";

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
    const { limit_ms, closing, teams } = race;
    const isUrgent = closing || lastMinuteMs(race, raceMs) !== null;
    const isCountingDown = limit_ms !== null && (isUrgent || teams === 1);
    const left = isCountingDown ? Math.max(0, timeLeftMs(race, raceMs) / 1000) : null;
    if (isCountingDown !== wasCountingDown) {
      const timeLeft = wrapWords(tParts("race.time_left", { time }), "small");
      timer.replaceChildren(...(isCountingDown ? timeLeft : [time]));
    }
    wasCountingDown = isCountingDown;
    timer.classList.toggle("problem", isUrgent);
    caption.hidden = !closing;
    setContent(time, formatTime(left === null ? raceMs : left * 1000));
    return left;
  }

  return { el: h("div", { class: "tv-timer" }, caption, timer), update };
}
