/** The mine counter, the clock and the buttons beside it. */

import { minesLeft } from "../../board/cells.js";
import { h, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts, wrapWords } from "../../lib/text.js";
import { timeLeft } from "../../net/clock.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { formatName, raceTitle } from "../../ui/match/words.js";
import { announce } from "../../ui/toast.js";
import { giveUpQuestion } from "../daily.js";

/** @import {Session} from "../../net/session.js" */
/** @import {RaceView, RoomView} from "../../protocol/types.js" */
/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {Session} session
 * @param {RaceView} initial
 * @param {{togglePause: () => void, askForHint: () => void}} actions
 */
export function hud(session, initial, { togglePause, askForHint }) {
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
  const caption = h("small");

  const isDaily = Boolean(initial.table?.day);
  const question = isDaily
    ? giveUpQuestion(initial)
    : { title: t("race.end_title"), detail: t("race.end_detail"), action: t("race.end_action") };
  const endRace = () => confirmThen(question, () => session.send({ type: "end_race" }));
  const end = button(isDaily ? question.action : t("race.end"), endRace, { kind: "quiet" });
  const hint = iconButton("hint", t("race.hint"), askForHint);
  const pause = iconButton("pause", t("race.pause"), togglePause);
  const buttons = h("div", { class: "race-buttons" }, end, hint, pause);

  let isCountingDown = false;
  let hasWarned = false;

  /** @param {Snapshot} snapshot */
  function tick({ race, you, shownMs, view, isWaiting }) {
    const left = timeLeft(race, shownMs);
    const isLastMinute = Boolean(left?.isUrgent);
    // Whoever waits for the others wants the race's time, at least once it is running out.
    const showsOwn = !isWaiting || (view !== "rival" && !isLastMinute);
    const clearedAt = (showsOwn ? you?.time_ms : null) ?? null;
    const countsDown = clearedAt === null && left !== null;
    clock.classList.toggle("last-minute", countsDown && isLastMinute);
    if (countsDown !== isCountingDown) {
      isCountingDown = countsDown;
      const words = wrapWords(tParts("race.time_left", { time: whole }), "small");
      clock.replaceChildren(...(countsDown ? words : [whole, rest]));
    }
    if (countsDown && isLastMinute && !hasWarned) {
      hasWarned = true;
      if (!race.closing) announce(t("announce.last_minute"));
    }
    const time = clearedAt === null ? formatTime(shownMs, 1) : formatTime(clearedAt, 2);
    const [seconds, fraction] = time.split(".");
    setContent(whole, countsDown ? formatTime(left.seconds * 1000) : seconds);
    setContent(rest, `.${fraction}`);
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { room, race, you, board, cells, isHost, canPause, canHint, isLocked } = snapshot;
    // A withheld board's flags cannot be counted, unless it has had no moves.
    const isUntouched = board?.taps === 0 && (!you?.team || room.phase === "countdown");
    if (cells || isUntouched) setContent(mines, String(minesLeft(cells ?? "", race.mines)));
    counter.hidden = snapshot.hasGallery || snapshot.view === "rival";
    const occasion = race.closing ? t("race.closing") : matchCaption(room);
    caption.hidden = !occasion;
    setContent(caption, occasion);
    end.hidden = !race.can_end || !isHost;
    end.disabled = race.ending !== null;
    hint.hidden = !canHint;
    hint.disabled = isLocked;
    pause.hidden = !snapshot.hasPause;
    pause.disabled = !canPause;
    tick(snapshot);
  }

  return {
    elements: [counter, h("div", { class: "timing" }, clock, caption), buttons],
    update,
    tick,
  };
}

/** @param {RoomView} room */
function matchCaption(room) {
  const { match } = room;
  if (!match) return null;
  return match.format === "knockout" && !match.deciding ? formatName("knockout") : raceTitle(room);
}
