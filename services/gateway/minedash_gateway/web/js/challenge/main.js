/** The page at `/c/SHARE`: a finished race, to watch again or to race as a challenger. */

import { beatenIn } from "../device/sent-challenges.js";
import { h } from "../lib/dom.js";
import { describeRace, formatResult } from "../lib/format.js";
import { t, tParts } from "../lib/text.js";
import { appPath, appUrl, getJson } from "../net/api.js";
import { progressChart } from "../review/chart.js";
import { openReview } from "../review/dialog.js";
import { button, homeLink } from "../ui/controls.js";
import { notice } from "../ui/notice.js";
import { nameText } from "../ui/players/names.js";
import { sideOf } from "../ui/players/teams.js";
import { problemText } from "../ui/problems.js";
import { standingsList } from "../ui/results/standings-list.js";
import { show } from "../ui/stage.js";
import { raceForm } from "./race-form.js";
import { Challengers, challengersSection } from "./table.js";

/** @import {Beaten} from "../device/sent-challenges.js" */
/** @import {Problem} from "../lib/problems.js" */
/** @import {Review, SharedRace, Standing} from "../protocol/types.js" */

// A link pasted into a chat often picks up the punctuation that followed it.
const share = appPath().match(/^c\/(\w*)/)?.[1] || "none";
const challengers = new Challengers(share);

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
  // Its sender has come to see who beat them, so the table is then the first thing.
  const beaten = beatenIn(share, challengers.state.rows);
  const table = challengersSection(challengers);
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
        h("h1", {}, ...(beaten ? defeat(beaten) : dare(standings))),
        beaten && table,
        h("p", { class: "muted" }, t("challenge.intro"), h("br"), describeRace(race)),
        raceForm(share, challengers),
        watch,
        h("small", {}, t("challenge.spoiler")),
      ),
      h(
        "div",
        { class: "stack" },
        !beaten && table,
        h("h2", { class: "caption" }, t("common.how_it_went")),
        standingsList(standings),
        progressChart(standings, duration_ms),
      ),
    ),
  );
}

/** @param {Standing[]} standings */
function dare(standings) {
  const { name } = sideOf(standings[0], standings);
  return tParts("challenge.dare", { name: nameText(name), result: formatResult(standings[0]) });
}

/** @param {Beaten} beaten */
function defeat({ sent, rows }) {
  const [{ name }] = rows;
  const result = formatResult(sent);
  return name && rows.length === 1
    ? tParts("challenge.beaten_by", { name: nameText(name), result })
    : [t("challenge.beaten", { count: rows.length, result })];
}

/** @param {Problem} problem */
function problemScreen(problem) {
  return notice(
    problemText(problem),
    h("a", { class: "button primary", href: appUrl("") }, t("challenge.play")),
  );
}

const race = /** @type {Promise<SharedRace>} */ (getJson(`api/shares/${share}`));
Promise.all([race, challengers.refresh()]).then(
  ([race]) => {
    show({ el: challengeScreen(race) });
    // Also on the way back from a race, out of the back-forward cache.
    document.addEventListener("visibilitychange", () => document.hidden || challengers.refresh());
  },
  (problem) => show({ el: problemScreen(problem) }),
);
