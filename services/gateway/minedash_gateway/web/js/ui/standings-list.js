import { h } from "../lib/dom.js";
import { formatPercent, formatTime, joinFacts } from "../lib/format.js";
import { t, tParts, wrapWords } from "../lib/text.js";
import { nameLabel, nameText } from "./names.js";
import { avatar } from "./racers.js";

/** @import {RaceView, SeatView, Standing} from "../protocol/types.js" */

/**
 * @param {Standing[]} standings
 * @param {{you?: number | null, seats?: SeatView[]}} [context] With `seats`, scores are shown.
 */
export function standingsList(standings, { you = null, seats = [] } = {}) {
  const rows = standings.map((standing) => {
    const score = seats.find(({ seat }) => seat === standing.seat)?.score;
    const { place, name, kind, time_ms, percent, points } = standing;
    return h(
      "li",
      { class: `standing ${standing.seat === you ? "you" : ""} ${place === 1 ? "winner" : ""}` },
      h("span", { class: "place" }, String(place)),
      avatar(standing, kind),
      h(
        "span",
        { class: "who" },
        h("b", { class: "name" }, nameLabel(name, standings)),
        ...resultTags(standing, you),
      ),
      h(
        "b",
        { class: "result" },
        time_ms === null ? formatPercent(percent) : formatTime(time_ms, 2),
      ),
      h("small", { class: "figures" }, ...figures(standing)),
      score !== undefined &&
        h("small", { class: "score" }, t("standings.score", { points, count: score })),
    );
  });
  return h("ol", { class: "standings card", "aria-label": t("standings.title") }, ...rows);
}

/**
 * "Otter wins", or what stands in for it.
 * @param {RaceView} race
 * @param {number | null} [you]
 */
export function resultHeadline({ ranked, called_off, standings }, you = null) {
  if (called_off) return [t("standings.called_off")];
  if (!ranked) return [t("standings.cleared")];
  const winners = standings?.filter(({ place }) => place === 1) ?? [];
  if (winners.length !== 1) return [t("standings.tie")];
  return winners[0].seat === you
    ? [t("standings.you_win")]
    : tParts("standings.wins", { name: nameText(winners[0].name) });
}

/** Stands in for the list. */
export function calledOffNote() {
  return h("p", { class: "card muted" }, t("standings.called_off_note"));
}

/**
 * @param {Standing} standing
 * @param {number | null} [you]
 */
export function resultTags({ seat, kind, status, late, handicap_s, hinted, resumed }, you) {
  const tags = [
    seat === you && t("common.you_tag"),
    kind === "ghost" && t("standings.tags.ghost"),
    status === "out" && t("standings.tags.out"),
    late && t("standings.tags.late"),
    hinted && t("standings.tags.hinted"),
    resumed && t("standings.tags.resumed"),
    handicap_s > 0 && t("room.handicap", { seconds: handicap_s }),
  ];
  return tags.map((tag) => tag && h("span", { class: "tag" }, tag));
}

/**
 * The tie-break time stands apart, since it stays when there is no room for the rest.
 * @param {Standing} standing
 */
function figures({ hits, taps, tie_break, last_safe_ms }) {
  const always = joinFacts(
    t("standings.hits", { count: hits }),
    t("standings.taps", { count: taps }),
  );
  if (!tie_break) return [h("span", {}, always)];
  const when = new Text(t("standings.at", { time: formatTime(last_safe_ms, 2) }));
  return [
    h("span", {}, always, " · "),
    ...wrapWords(tParts("standings.last_square", { when }), "span"),
  ];
}
