import { h } from "../../lib/dom.js";
import { formatResult, formatTime, joinFacts } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { nameLabel, nameText } from "../players/names.js";
import { avatar, helpFacts, needsBotTag, teamBadge } from "../players/racers.js";
import { byTeam, sideOf, teamName } from "../players/teams.js";

/** @import {MatchView, RaceView, SeatView, Standing} from "../../protocol/types.js" */

/**
 * @typedef {object} Context
 * @property {number | null} [you]
 * @property {SeatView[]} [seats] With these, scores are shown.
 * @property {MatchView | null} [match] Whose points then stand in for the evening's.
 */

/**
 * One item for each board: a player's, or a team's with its members under it.
 * @param {Standing[]} standings
 * @param {Context} [context]
 */
export function standingsList(standings, context = {}) {
  const { you = null } = context;
  const rows = byTeam(standings).map((members) => {
    const [first] = members;
    const { team, place, name, kind } = first;
    const isYours = members.some(({ seat }) => seat === you);
    const score = scoreText(first, context);
    return h(
      "li",
      { class: `standing ${isYours ? "you" : ""} ${place === 1 ? "winner" : ""}` },
      h("span", { class: "place" }, String(place)),
      team ? teamBadge(team) : avatar(first, kind),
      h(
        "span",
        { class: "who" },
        h(
          "b",
          { class: team ? "name team-name" : "name" },
          team ? sideOf(first, standings).name : nameLabel(name, standings),
        ),
        ...(team ? [] : resultTags(first, you)),
      ),
      h("b", { class: "result" }, formatResult(first)),
      h("small", { class: "figures" }, ...figures(members)),
      score && h("small", { class: "score" }, score),
      team !== null &&
        h("div", { class: "members" }, ...members.map((each) => member(each, standings, you))),
    );
  });
  return h("ol", { class: "standings card", "aria-label": t("standings.title") }, ...rows);
}

/**
 * "Otter wins", or what stands in for it.
 * @param {RaceView} race
 * @param {number | null} [you]
 */
export function resultHeadline({ ranked, called_off, standings, teams }, you = null) {
  if (called_off) return [t("standings.called_off")];
  if (!ranked) return [t("standings.cleared")];
  const winners = byTeam(standings?.filter(({ place }) => place === 1) ?? []);
  if (winners.length !== 1) return [t("standings.tie")];
  const { seat, team, name, time_ms } = winners[0][0];
  if (teams === 1)
    return [time_ms === null ? t("standings.not_cleared") : t("standings.cleared_together")];
  if (team) return [t("standings.wins", { name: teamName(team, teams) })];
  return seat === you
    ? [t("standings.you_win")]
    : tParts("standings.wins", { name: nameText(name) });
}

/** Stands in for the list. */
export function calledOffNote() {
  return h("p", { class: "card muted" }, t("standings.called_off_note"));
}

/**
 * @param {Standing} standing
 * @param {number | null} [you]
 */
export function resultTags(standing, you) {
  const { seat, kind, status, late, hints, hinted, resumed } = standing;
  const tags = [
    seat === you && t("common.you_tag"),
    needsBotTag(standing) && t("standings.tags.bot"),
    kind === "ghost" && t("standings.tags.ghost"),
    status === "out" && t("standings.tags.out"),
    late && t("standings.tags.late"),
    hinted && t("standings.tags.hinted"),
    resumed && t("standings.tags.resumed"),
    ...helpFacts({ ...standing, hints: hints && !hinted }),
  ];
  return tags.map((tag) => tag && h("span", { class: "tag" }, tag));
}

/**
 * @param {Standing} standing
 * @param {Standing[]} standings
 * @param {number | null} you
 */
function member(standing, standings, you) {
  const { name, kind, opened_count, hits } = standing;
  const share = joinFacts(
    t("awards.squares", { count: opened_count ?? 0 }),
    hits > 0 && t("standings.hits", { count: hits }),
  );
  return h(
    "div",
    { class: "member" },
    avatar(standing, kind),
    h("span", { class: "name" }, nameLabel(name, standings)),
    ...resultTags(standing, you),
    h("small", {}, share),
  );
}

/**
 * Points decide nothing in a knockout, and teammates may each have another score for the evening.
 * @param {Standing} standing
 * @param {Context} context
 */
function scoreText({ seat, team, points }, { seats = [], match }) {
  if (!seats.length || match?.format === "knockout" || match?.teams === 1) return null;
  if (team && !match) return t("standings.gain", { count: points });
  const count = match
    ? match.rows.find((row) => (team ? row.team === team : row.players[0].seat === seat))?.points
    : seats.find((each) => each.seat === seat)?.score;
  return count === undefined ? null : t("standings.score", { points, count });
}

/**
 * The tie-break time has a brief form, for when there is no room for the rest.
 * @param {Standing[]} members Of one board.
 */
function figures(members) {
  const [{ tie_break, last_safe_ms }] = members;
  /** @param {"hits" | "taps"} figure */
  const total = (figure) => members.reduce((sum, each) => sum + each[figure], 0);
  const always = joinFacts(
    t("standings.hits", { count: total("hits") }),
    t("standings.taps", { count: total("taps") }),
  );
  if (!tie_break) return [h("span", {}, always)];
  const time = formatTime(last_safe_ms, 2);
  return [
    h("span", {}, joinFacts(always, t("standings.last_square", { time }))),
    h("span", { class: "brief" }, t("standings.last_square_brief", { time })),
  ];
}
