/** What can be done next. The main page runs the game itself. */

import { streak } from "../device/daily.js";
import { h, openDialogs, setAttribute, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { publicUrl } from "../net/links.js";
import { button } from "../ui/controls.js";
import { openShareDialog } from "../ui/share-dialog.js";
import { watchRun } from "./replays.js";
import { nextBoardIn, shareLine } from "./words.js";

/** @import {Daily} from "../protocol/types.js" */

/**
 * Without our referrer the main page begins nothing, so a bookmark cannot spend an attempt.
 * @param {string} label
 * @param {string} kind
 * @param {string} path
 */
function gameLink(label, kind, path) {
  const props = { class: `button ${kind}`, href: appUrl(path), referrerpolicy: "same-origin" };
  return h("a", props, label);
}

/** @param {() => void} showToday */
export function dayActions(showToday) {
  /** @type {Daily} */
  let shown;
  const address = publicUrl("daily");
  const next = h("small", { class: "next-board" });
  const start = gameLink(t("day.start"), "primary", "?play=daily");
  const resume = gameLink(t("day.resume"), "primary", "");
  const practise = gameLink(t("day.practise"), "", "?play=practice");
  const toToday = button(t("day.to_today"), showToday, { kind: "primary" });
  const share = button(t("day.share"), shareResult, { kind: "primary", icon: "share" });
  /** @type {HTMLElement} */
  const review = button(t("results.review_mine"), () => {
    if (shown.result) watchRun(shown.day, shown.result, review);
  });
  const others = h("div", { class: "button-row day-others" }, review, practise);

  async function shareResult() {
    const url = await address;
    const { result, day } = shown;
    if (!result || openDialogs().length) return;
    const text = shareLine(shown, result, streak(day));
    const detail = t("day.share_detail");
    openShareDialog({ title: t("day.share"), detail, text, url });
  }

  return {
    el: h("div", { class: "actions" }, next, others, start, resume, share, toToday),
    /**
     * @param {Daily} daily The one that is shown.
     * @param {Daily[]} days Today first.
     */
    update(daily, days) {
      shown = daily;
      const [today] = days;
      const { attempt, result, can_watch } = daily;
      // One that began before midnight is still to be finished.
      const running = [daily, ...days].find(({ code }) => code);
      setAttribute(resume, "href", appUrl(`r/${running?.code}?play=resume`));
      resume.hidden = !running;
      start.hidden = Boolean(running) || daily !== today || attempt !== "none";
      toToday.hidden = Boolean(running) || daily === today || today.attempt !== "none";
      share.hidden = !result;
      share.classList.toggle("primary", !running && toToday.hidden);
      review.hidden = !(result?.has_replay && can_watch);
      practise.hidden = daily !== today || attempt !== "over";
      others.hidden = review.hidden && practise.hidden;
      setContent(next, nextBoardIn(today.next_in_ms));
    },
  };
}
