/** The mine counter, the clock and the buttons beside it. */

import { minesLeft } from "../../board/cells.js";
import { h, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts, wrapWords } from "../../lib/text.js";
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
    ...wrapWords(tParts("board.mines_left", { number: mines }), "span", "visually-hidden"),
  );
  const whole = h("b", { translate: "no" });
  const rest = h("small", { translate: "no" });
  const clock = h("div", { class: "clock", role: "timer" }, whole, rest);

  const detail = t("race.end_detail");
  const question = { title: t("race.end_title"), detail, action: t("race.end_action") };
  const endRace = () => confirmThen(question, () => session.send({ type: "end_race" }));
  const end = button(t("race.end"), endRace, { kind: "quiet" });
  const hint = iconButton("hint", t("race.hint"), askForHint);
  const pause = iconButton("pause", t("race.pause"), togglePause);
  const buttons = h("div", { class: "race-buttons" }, end, hint, pause);

  /** @param {Snapshot} snapshot */
  function tick({ race, you, shownMs }) {
    const clearedAt = you?.time_ms ?? null;
    const left = lastMinuteMs(race, shownMs);
    const isLastMinute = clearedAt === null && left !== null;
    if (isLastMinute !== clock.classList.contains("last-minute")) showLastMinute(isLastMinute);
    const [seconds, fraction] = formatTime(clearedAt ?? shownMs, clearedAt === null ? 1 : 2).split(
      ".",
    );
    setContent(whole, isLastMinute ? formatTime(left) : seconds);
    setContent(rest, `.${fraction}`);
  }

  /** @param {boolean} isLastMinute */
  function showLastMinute(isLastMinute) {
    clock.classList.toggle("last-minute", isLastMinute);
    if (!isLastMinute) return clock.replaceChildren(whole, rest);
    clock.replaceChildren(...wrapWords(tParts("race.time_left", { time: whole }), "small"));
    announce(t("announce.last_minute"));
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
