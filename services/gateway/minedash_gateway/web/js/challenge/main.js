/** The page at `/c/SHARE`: a finished race, to watch again or to race as a challenger. */

import { h } from "../lib/dom.js";
import { describeRace, formatTime } from "../lib/format.js";
import { appPath, appUrl, getJson } from "../net/api.js";
import { progressChart } from "../review/chart.js";
import { openReview } from "../review/dialog.js";
import { button, homeLink } from "../ui/controls.js";
import { nameText } from "../ui/names.js";
import { notice } from "../ui/notice.js";
import { problemText } from "../ui/problems.js";
import { show } from "../ui/stage.js";
import { standingsList } from "../ui/standings-list.js";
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
  const watch = button("Watch the replay", () => openReview({ standings, load, autoplay: true }), {
    icon: "play",
  });
  return h(
    "main",
    { class: "screen wide" },
    homeLink(),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        h("h1", {}, ...dare(standings[0])),
        h(
          "p",
          { class: "muted" },
          "Race the same board, against their ghosts.",
          h("br"),
          describeRace(race),
        ),
        raceForm(share),
        watch,
        h("small", {}, "The replay gives the board away, so race first."),
      ),
      h(
        "div",
        { class: "stack" },
        h("h2", { class: "caption" }, "How it went"),
        standingsList(standings),
        progressChart(standings, duration_ms),
      ),
    ),
  );
}

/** @param {Standing} winner */
function dare({ name, time_ms, percent }) {
  const result = time_ms === null ? `${percent}%` : formatTime(time_ms, 2);
  return ["Can you beat ", nameText(name), `’s ${result}?`];
}

/** @param {Problem} problem */
function problemScreen(problem) {
  return notice(
    problemText(problem),
    h("a", { class: "button primary", href: appUrl("") }, "Play Mine Dash"),
  );
}

const race = /** @type {Promise<SharedRace>} */ (getJson(`api/shares/${share}`));
race.then(challengeScreen, problemScreen).then((el) => show({ el }));
