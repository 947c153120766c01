import { knownKey } from "../device/daily.js";
import { h, openDialogs } from "../lib/dom.js";
import { formatResult } from "../lib/format.js";
import { report } from "../lib/problems.js";
import { getJson } from "../net/api.js";
import { openReview } from "../review/dialog.js";
import { nameText } from "../ui/players/names.js";
import { runnerName } from "../ui/results/runs-table.js";

/** @import {RunReplay, TableRow} from "../protocol/types.js" */

/** @type {HTMLElement | null} The control whose replay is on its way. The last one tapped wins. */
let awaited = null;

/**
 * @param {string} day
 * @param {TableRow} row
 * @param {HTMLElement} control
 */
export async function watchRun(day, row, control) {
  if (awaited === control) return;
  awaited = control;
  control.setAttribute("aria-busy", "true");
  const asking = getJson(`api/daily/${day}/runs/${row.run}`, { key: knownKey() });
  const replay = /** @type {RunReplay | undefined} */ (await asking.catch(report));
  control.removeAttribute("aria-busy");
  if (awaited !== control) return;
  awaited = null;
  if (!replay || openDialogs().length) return;
  const name = runnerName(row);
  const caption = () =>
    h("p", { class: "replay-of muted" }, nameText(name), " · ", formatResult(row));
  openReview({
    standings: [{ ...replay.standing, name }],
    load: async () => replay.review,
    you: row.own ? replay.standing.seat : null,
    autoplay: !row.own,
    footer: caption,
  });
}
