/** The page at `/stats`: what the games on this device add up to. */

import { knownKey, noteAttempt, streak } from "../device/daily.js";
import { askToKeepStorage } from "../device/storage.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appUrl, getJson } from "../net/api.js";
import { backHome } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { problemText } from "../ui/problems.js";
import { streakParts } from "../ui/results/daily-words.js";
import { show } from "../ui/stage.js";
import { backupControls } from "./backup/controls.js";
import { figures } from "./figures.js";
import { latestGames, people } from "./lists.js";
import { patternCard } from "./pattern-card.js";
import { readRecords } from "./records.js";

/** @import {Daily} from "../protocol/types.js" */
/** @import {Records} from "./records.js" */

const streakLink = h("a", { class: "streak", href: appUrl("daily"), hidden: true });
const content = h("div", { class: "stack roomy" });
const backup = backupControls(refresh);
backup.hidden = true;
let shownVersion = "";

async function refresh() {
  showStreak();
  const records = await readRecords();
  const { games, replayIds, bests, timed, problem } = records;
  // Drawing the same again would close the lists that the player has opened.
  const latest = games.slice(-1);
  const version = JSON.stringify([
    games.length,
    latest,
    [...replayIds],
    [...bests],
    timed,
    problem?.key,
  ]);
  if (version === shownVersion) return;
  if (games.length || bests.size) askToKeepStorage();
  shownVersion = version;
  const warning = problem && h("p", { class: "card problem", role: "alert" }, problemText(problem));
  content.replaceChildren(...[warning, overview(records)].filter((part) => part !== null));
  backup.hidden = false;
}

/** @param {Records} records */
function overview(records) {
  const { games, bests, timed, problem } = records;
  if (!games.length && !bests.size) return problem ? null : invitation(t("stats.empty.title"));
  const latest = latestGames(records) ?? (!problem && invitation(t("stats.empty.only_bests")));
  const lists = h("div", { class: "stack roomy" }, patternCard(timed), latest, people(games));
  return h("div", { class: "stats-columns" }, figures(records), lists);
}

/** @param {string} title */
function invitation(title) {
  return h(
    "section",
    { class: "card stack invitation" },
    icon("trophy"),
    h("h2", {}, title),
    h("p", { class: "muted" }, t("stats.empty.detail")),
    h("a", { class: "button primary", href: appUrl("") }, t("stats.empty.play")),
  );
}

/** Only the server knows what day it is, so without it there is no streak to show. */
async function showStreak() {
  const asking = getJson("api/daily", { key: knownKey() });
  const daily = /** @type {Daily | null} */ (await asking.catch(() => null));
  if (daily) noteAttempt(daily);
  const count = daily ? streak(daily.today) : 0;
  streakLink.replaceChildren(...streakParts(count));
  streakLink.hidden = !count;
}

const title = h("h1", {}, t("stats.title"));
const topBar = h("div", { class: "top-bar" }, backHome(), title, streakLink);
show({ el: h("main", { class: "screen stats" }, topBar, content, backup) });
refresh();
// It may have been played on in another tab, or while this page was in the back-forward cache.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
