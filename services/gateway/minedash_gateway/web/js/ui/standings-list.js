import { h } from "../lib/dom.js";
import { formatTime, plural } from "../lib/format.js";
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
        ...tags(standing, you).map((tag) => h("span", { class: "tag" }, tag)),
      ),
      h("b", { class: "result" }, time_ms === null ? `${percent}%` : formatTime(time_ms, 2)),
      h("small", { class: "figures" }, ...figures(standing)),
      score !== undefined && h("small", { class: "score" }, `+${points} → ${plural(score, "pt")}`),
    );
  });
  return h("ol", { class: "standings card", "aria-label": "Standings" }, ...rows);
}

/**
 * "Otter wins", or what stands in for it.
 * @param {RaceView} race
 * @param {number | null} [you]
 */
export function resultHeadline({ ranked, called_off, standings }, you = null) {
  if (called_off) return ["Race called off"];
  if (!ranked) return ["Board cleared"];
  const winners = standings?.filter(({ place }) => place === 1) ?? [];
  if (winners.length !== 1) return ["It’s a tie"];
  return winners[0].seat === you ? ["You win"] : [nameText(winners[0].name), " wins"];
}

/** Stands in for the list. */
export function calledOffNote() {
  return h("p", { class: "card muted" }, "The host ended it before it began, so nobody is placed.");
}

/**
 * @param {Standing} standing
 * @param {number | null} you
 */
function tags({ seat, kind, status, late, handicap_s, hinted, resumed }, you) {
  return [
    seat === you && "you",
    kind === "ghost" && "ghost",
    status === "out" && "out",
    late && "late",
    hinted && "hinted",
    resumed && "resumed",
    handicap_s > 0 && `${handicap_s} s handicap`,
  ].filter(Boolean);
}

/**
 * The tie-break time stands apart, since it stays when there is no room for the rest.
 * @param {Standing} standing
 */
function figures({ hits, taps, three_bv_per_s, tie_break, last_safe_ms }) {
  const always = [plural(hits, "hit"), plural(taps, "tap"), `${three_bv_per_s.toFixed(2)} 3BV/s`];
  const all = tie_break ? [...always, "last square "] : always;
  const text = all.map((figure) => figure.replace(/ /g, "\u00a0")).join(" · ");
  return [h("span", {}, text), tie_break && `at\u00a0${formatTime(last_safe_ms, 2)}`];
}
