import { h, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { matchTable } from "../../ui/match/table.js";
import {
  formatName,
  knockedOut,
  liveMatch,
  matchLeader,
  raceTitle,
  rowOf,
  stakes,
} from "../../ui/match/words.js";

/** @import {RoomState} from "../visit.js" */

/** Between the races of a match: its news and its table, which a screen places apart. */
export function matchProgress() {
  const news = h("div", { class: "match-news" });
  const table = h("section", { class: "stack" });

  /** @param {RoomState} state */
  function update({ room, seat }) {
    const match = liveMatch(room);
    news.hidden = !match;
    table.hidden = !match;
    if (!match) return;
    const lines = [
      knockedOut(match, seat),
      matchLeader(match),
      [h("b", {}, t("match.next", { race: raceTitle(room) }))],
      stakes(match),
      rowOf(match, seat)?.playing ? [] : [t("match.you_watch")],
    ];
    setContent(news, ...lines.map((line) => line.length > 0 && h("p", {}, ...line)));
    const caption = h("h2", { class: "caption" }, formatName(match.format));
    setContent(table, caption, matchTable(match, seat));
  }

  return { news, table, update };
}
