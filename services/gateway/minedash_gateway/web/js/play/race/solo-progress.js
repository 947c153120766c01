/** In the strip's place, for a board with no rivals: how far it is, and what there is to beat. */

import { settings } from "../../device/choices.js";
import { bestTime } from "../../device/history/best-times.js";
import { bestPace } from "../../device/history/recorder.js";
import { h, setContent } from "../../lib/dom.js";
import { formatPercent, formatTime } from "../../lib/format.js";
import { t, tParts, wrapWords } from "../../lib/text.js";
import { icon } from "../../ui/icons.js";
import { dailyTitle } from "../daily.js";

/** @import {RaceView, Standing} from "../../protocol/types.js" */
/** @import {Snapshot} from "./snapshot.js" */

/** @param {RaceView} initial */
export function soloProgress(initial) {
  const { best_time_key: game, size } = initial;
  const bestMs = game === null ? null : bestTime(game, size);
  const bestText =
    bestMs === null ? t("best.none") : t("best.time", { time: formatTime(bestMs, 2) });
  const daily = dailyTitle(initial);
  const label = h("span", { class: daily && !initial.table?.counts ? "warning" : null });
  const [percent, pacePercent] = [h("b"), h("span")];
  const paceWords = wrapWords(
    tParts("pace.at", { percent: pacePercent }),
    "span",
    "visually-hidden",
  );
  const pace = h("span", { class: "pace", hidden: true }, icon("ghost"), ...paceWords);
  const el = h("p", { class: "solo-progress" }, label, " ", pace, " ", percent);

  /** @type {Standing["timeline"] | null} */
  let timeline = null;
  if (game && settings.state.show_pace) bestPace(size).then((found) => (timeline = found));

  /** @param {Snapshot} snapshot */
  function tick({ race, you, shownMs }) {
    const now = you?.time_ms ?? shownMs;
    const reached = timeline?.filter(([ms]) => ms <= now).pop()?.[1] ?? 0;
    pace.hidden = !timeline || !race.counts_for_best;
    if (pace.hidden) return;
    setContent(pacePercent, formatPercent(reached));
    el.style.setProperty("--pace", `${reached}%`);
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { race, you, hasRivals, hasGallery } = snapshot;
    el.hidden = hasRivals || hasGallery;
    if (el.hidden || !you) return;
    label.hidden = !daily && !race.counts_for_best && race.teams !== 1;
    setContent(label, daily ?? (race.teams === 1 ? t("race.together") : bestText));
    setContent(percent, formatPercent(you.percent));
    el.style.setProperty("--percent", `${you.percent}%`);
    tick(snapshot);
  }

  return { el, update, tick };
}
