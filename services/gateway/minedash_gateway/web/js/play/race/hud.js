/** The mine counter, the clock and the buttons beside it. */

import { minesLeft } from "../../board/cells.js";
import { h, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { lastMinuteMs } from "../../net/clock.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/toast.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {Session} session
 * @param {{togglePause: () => void, askForHint: () => void}} actions
 */
export function hud(session, { togglePause, askForHint }) {
  const mines = h("b", { translate: "no" }, "–");
  const counter = h(
    "p",
    { class: "counter" },
    icon("flag"),
    mines,
    h("span", { class: "visually-hidden" }, " mines left"),
  );
  const whole = h("b", { translate: "no" });
  const rest = h("small");
  const clock = h("div", { class: "clock", role: "timer" }, whole, rest);

  const detail = "Everyone is placed by how far they have come.";
  const question = { title: "End the race?", detail, action: "End race" };
  const endRace = () => confirmThen(question, () => session.send({ type: "end_race" }));
  const end = button("End", endRace, { kind: "quiet" });
  const hint = iconButton("hint", "Hint", askForHint);
  const pause = iconButton("pause", "Pause", togglePause);
  const buttons = h("div", { class: "race-buttons" }, end, hint, pause);

  /** @param {Snapshot} snapshot */
  function tick({ race, you, shownMs }) {
    const clearedAt = you?.time_ms ?? null;
    const left = lastMinuteMs(race, shownMs);
    const isLastMinute = clearedAt === null && left !== null;
    if (isLastMinute && !clock.classList.contains("last-minute")) announce("Under a minute left.");
    clock.classList.toggle("last-minute", isLastMinute);
    const [seconds, fraction] = formatTime(clearedAt ?? shownMs, clearedAt === null ? 1 : 2).split(
      ".",
    );
    setContent(whole, isLastMinute ? formatTime(left) : seconds);
    rest.translate = isLastMinute;
    setContent(rest, isLastMinute ? " left" : `.${fraction}`);
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { race, board, cells, isHost, canPause, isLocked } = snapshot;
    // A withheld board's flags cannot be counted, unless it has had no moves.
    if (cells || board?.taps === 0) setContent(mines, String(minesLeft(cells ?? "", race.mines)));
    end.hidden = !race.can_end || !isHost;
    end.disabled = race.ending !== null;
    hint.hidden = !race.can_hint;
    hint.disabled = isLocked;
    pause.disabled = !canPause;
    tick(snapshot);
  }

  return { elements: [counter, clock, buttons], update, tick };
}
