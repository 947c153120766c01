/** The page at `/daily`: today's board before and after the attempt, and yesterday's. */

import { streak } from "../device/daily.js";
import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { backHome, button, choice } from "../ui/controls.js";
import { changeHistory } from "../ui/history.js";
import { problemText } from "../ui/problems.js";
import { show } from "../ui/stage.js";
import { toast } from "../ui/toast.js";
import { dayActions } from "./actions.js";
import { Days } from "./days.js";
import { naming } from "./naming.js";
import { daySummary } from "./summary.js";
import { dayTable } from "./table.js";

const store = new Days();
/** Null for today, whichever day that is. */
let chosenDay = new URLSearchParams(location.search).get("day");

const title = h("h1", {}, t("day.title_today"));
const tabs = [
  choice("day", () => choose(null), t("day.today")),
  choice("day", () => choose(store.state.days?.[1].day ?? null), t("day.yesterday")),
];
const summary = h("section", { class: "card day-summary" });
const name = naming(store);
const actions = dayActions(() => choose(null));
const table = dayTable();
const tabProps = { class: "day-tabs", role: "radiogroup", "aria-label": t("day.which") };
const tabBar = h("div", tabProps, ...tabs.map(({ el }) => el));
const side = h("div", { class: "day-side" }, tabBar, summary, name.el, actions.el);
const content = h("div", { class: "day-columns", hidden: true }, side, table.el);
const loading = h("p", { class: "day-loading muted", role: "status" }, t("day.loading"));
const trouble = h("p", { class: "problem grow", role: "alert" });
const retry = button(t("review.try_again"), () => store.refresh());
const failure = h("div", { class: "card day-failure", hidden: true }, trouble, retry);

/** @param {string | null} day */
function choose(day) {
  chosenDay = day;
  const address = appUrl(day ? `daily?day=${day}` : "daily");
  changeHistory(() => history.replaceState(null, "", address));
  draw();
}

function draw() {
  const { days, problem } = store.state;
  loading.hidden = Boolean(days || problem);
  failure.hidden = !problem;
  setContent(trouble, problem && problemText(problem));
  if (!days) return;
  const [today, yesterday] = days;
  const daily = chosenDay === yesterday.day ? yesterday : today;
  content.hidden = false;
  content.classList.toggle("alone", !daily.has_table);
  tabs[days.indexOf(daily)].input.checked = true;
  setContent(title, daily === today ? t("day.title_today") : t("day.title_yesterday"));
  setContent(summary, ...daySummary(daily, daily === today ? streak(today.day) : 0));
  name.update(daily);
  actions.update(daily, days);
  table.update(daily);
}

store.subscribe(({ days }, before) => {
  const [today, yesterday] = days ?? [];
  const hasTurned = before.days && before.days[0].day !== today?.day;
  if (hasTurned) toast(t("day.new_board"));
  // The clock of an attempt that began before midnight is still running.
  if (yesterday?.code && (hasTurned || !before.days)) chosenDay = yesterday.day;
  draw();
});

const topBar = h("div", { class: "top-bar" }, backHome(), title);
show({ el: h("main", { class: "screen daily" }, topBar, failure, loading, content) });
