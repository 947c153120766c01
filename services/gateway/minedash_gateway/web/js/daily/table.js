import { h, setContent } from "../lib/dom.js";
import { joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { runsTable } from "../ui/results/runs-table.js";
import { watchRun } from "./replays.js";

/** @import {Daily} from "../protocol/types.js" */

/** A day's fastest clears, and the player's own run wherever it stands. */
export function dayTable() {
  let shownDay = "";
  const table = runsTable(t("day.table"), (row, control) => watchRun(shownDay, row, control));
  const counts = h("small");
  const empty = h("p", { class: "card muted no-runs" });
  const withheld = h("small", {}, t("day.withheld"));
  const heading = h("header", {}, h("h2", { class: "caption" }, t("day.table")), counts);
  const el = h("section", { class: "stack day-table" }, heading, table.el, empty, withheld);
  return {
    el,
    /** @param {Daily} daily */
    update({ day, today, has_table, played, cleared, rows, result, can_watch }) {
      shownDay = day;
      el.hidden = !has_table;
      const isBelow = result?.place && !rows.some(({ own }) => own);
      table.update(isBelow ? [...rows, result] : rows, { hasReplays: can_watch });
      const figures = joinFacts(t("day.played", { played }), t("day.cleared", { cleared }));
      setContent(counts, played > 0 && figures);
      setContent(empty, day === today ? t("day.nobody_yet") : t("day.nobody"));
      empty.hidden = rows.length > 0;
      withheld.hidden = can_watch || !rows.length;
    },
  };
}
