/** The page at `/c/SHARE`: a finished race, to watch again or to race as a challenger. */

import { h } from "../lib/dom.js";
import { describeRace, formatPercent, formatTime } from "../lib/format.js";
import { t, tParts } from "../lib/text.js";
import { appPath, appUrl, getJson } from "../net/api.js";
import { progressChart } from "../review/chart.js";
import { openReview } from "../review/dialog.js";
import { button, homeLink } from "../ui/controls.js";
import { nameText } from "../ui/names.js";
import { notice } from "../ui/notice.js";
import { problemText } from "../ui/problems.js";
import { show } from "../ui/stage.js";
import { standingsList } from "../ui/standings-list.js";
import { sideOf } from "../ui/teams.js";
import { raceForm } from "./race-form.js";

/** @import {Problem} from "../lib/problems.js" */
/** @import {Review, SharedRace, Standing} from "../protocol/types.js" */

// A link pasted into a chat often picks up the punctuation that followed it.
const share = appPath().match(/^c\/(\w*)/)?.[1] || "none";

/** @param {SharedRace} race */
function challengeScreen(race) {
  const { standings, duration_ms } = race;
  /** @param {number} seat */
  const load = (seat) =>
    /** @type {Promise<Review>} */ (getJson(`api/shares/${share}/reviews/${seat}`));
  const watch = button(
    t("challenge.watch"),
    () => openReview({ standings, load, autoplay: true }),
    {
      icon: "play",
    },
  );
  return h(
    "main",
    { class: "screen wide challenge" },
    homeLink(),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        h("h1", {}, ...dare(standings)),
        h("p", { class: "muted" }, t("challenge.intro"), h("br"), describeRace(race)),
        raceForm(share),
        watch,
        h("small", {}, t("challenge.spoiler")),
      ),
      h(
        "div",
        { class: "stack" },
        h("h2", { class: "caption" }, t("common.how_it_went")),
        standingsList(standings),
        progressChart(standings, duration_ms),
      ),
    ),
  );
}

/** @param {Standing[]} standings */
function dare(standings) {
  const [{ time_ms, percent }] = standings;
  const { name } = sideOf(standings[0], standings);
  const result = time_ms === null ? formatPercent(percent) : formatTime(time_ms, 2);
  return tParts("challenge.dare", { name: nameText(name), result });
}

/** @param {Problem} problem */
function problemScreen(problem) {
  return notice(
    problemText(problem),
    h("a", { class: "button primary", href: appUrl("") }, t("challenge.play")),
  );
}

const race = /** @type {Promise<SharedRace>} */ (getJson(`api/shares/${share}`));
race.then(challengeScreen, problemScreen).then((el) => show({ el }));
