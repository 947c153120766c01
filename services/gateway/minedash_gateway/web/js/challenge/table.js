/** Those who have raced the link. */

import { knownKey } from "../device/daily.js";
import { markSeen } from "../device/sent-challenges.js";
import { h, setContent } from "../lib/dom.js";
import { Store } from "../lib/store.js";
import { t } from "../lib/text.js";
import { getJson } from "../net/api.js";
import { button } from "../ui/controls.js";
import { problemText } from "../ui/problems.js";
import { runsTable } from "../ui/results/runs-table.js";

/** @import {Problem} from "../lib/problems.js" */
/** @import {ChallengeTable} from "../protocol/types.js" */

/** @typedef {ChallengeTable & {problem: Problem | null}} State */

/** @extends {Store<State>} */
export class Challengers extends Store {
  #share;

  /** @param {string} share */
  constructor(share) {
    // Until the server says otherwise there is a table, so that nobody is listed unawares.
    super({ has_table: true, rows: [], problem: null });
    this.#share = share;
  }

  /** Never rejects. */
  async refresh() {
    const asking = getJson(`api/shares/${this.#share}/table`, { key: knownKey() });
    await /** @type {Promise<ChallengeTable>} */ (asking).then(
      (table) => this.set({ ...table, problem: null }),
      (problem) => this.set({ problem }),
    );
    if (!document.hidden) markSeen(this.#share, this.state.rows);
  }
}

/** @param {Challengers} challengers */
export function challengersSection(challengers) {
  const table = runsTable(t("challenge.table"));
  const empty = h("p", { class: "card muted no-runs" }, t("challenge.nobody_yet"));
  const trouble = h("p", { class: "problem", role: "alert" });
  const retry = button(t("review.try_again"), () => challengers.refresh());
  const failure = h("div", { class: "card stack" }, trouble, retry);
  const heading = h("h2", { class: "caption" }, t("challenge.table"));
  const el = h("section", { class: "stack challengers" }, heading, table.el, empty, failure);

  function draw() {
    const { has_table, rows, problem } = challengers.state;
    el.hidden = !has_table;
    table.update(rows);
    empty.hidden = rows.length > 0 || Boolean(problem);
    failure.hidden = !problem;
    setContent(trouble, problem && problemText(problem));
  }

  challengers.subscribe(draw);
  draw();
  return el;
}
