import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { nameLabel } from "../players/names.js";
import { avatar, teamBadge } from "../players/racers.js";
import { rowName, rowOf, rowResult } from "./words.js";

/** @import {MatchView} from "../../protocol/types.js" */

/**
 * Where a match stands, or how it ended: one line for each player or team.
 * @param {MatchView} match
 * @param {number | null} [you]
 */
export function matchTable(match, you = null) {
  const own = rowOf(match, you);
  const everyone = match.rows.flatMap(({ players }) => players);
  const rows = match.rows.map((row) => {
    const { team, place, playing, players } = row;
    const name = rowName(row, match);
    const isOut = !playing && !match.winners;
    // Those who are still in a knockout have no place yet.
    const isUnplaced = playing && match.format === "knockout";
    return h(
      "li",
      { class: `match-row ${row === own ? "you" : ""} ${isOut ? "out" : ""}` },
      h("b", { class: "place" }, isUnplaced ? "–" : String(place)),
      team ? teamBadge(team) : avatar(players[0], players[0].kind),
      h("b", { class: team ? "name team-name" : "name" }, team ? name : nameLabel(name, everyone)),
      row === own && h("span", { class: "tag" }, t("common.you_tag")),
      h("span", { class: "result" }, rowResult(row, match)),
    );
  });
  return h("ol", { class: "match-table card", "aria-label": t("match.table") }, ...rows);
}
