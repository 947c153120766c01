/** Everyone's progress over the time of a race. */

import { h, svg } from "../lib/dom.js";
import { formatPercent, formatTime } from "../lib/format.js";
import { t } from "../lib/text.js";
import { plainName } from "../ui/players/names.js";
import { tint } from "../ui/players/racers.js";
import { byTeam, sideOf } from "../ui/players/teams.js";

/** @import {Standing} from "../protocol/types.js" */

/** @typedef {{fromMs: number, toMs: number}} Span */

const NUMBERED_PLACES = 8;
/** The room that a numbered end needs, as percentages of the smallest chart. */
const END = { width: 12, height: 14 };
/** A rise is drawn over this share of the chart, so a stall stays flat but a move is no cliff. */
const RAMP = 0.025;

/**
 * @param {Standing[]} everyone
 * @param {number} durationMs
 * @param {number | null} [you]
 */
export function progressChart(everyone, durationMs, you = null) {
  const standings = boardStandings(everyone, you);
  // Ghosts may finish after the visitor who ended the race.
  const toMs = Math.max(1000, durationMs, ...standings.map(lastRiseMs));
  const span = { fromMs: 0, toMs };
  const ends = numberedEnds(standings, span, you);
  const times = [0, toMs / 2, toMs].map((ms) => h("small", {}, formatTime(ms)));
  return h(
    "div",
    { class: "chart card", role: "img", "aria-label": describe(standings, toMs) },
    h(
      "div",
      { class: "chart-percents" },
      ...[formatPercent(100), formatPercent(50), "0"].map((at) => h("small", {}, at)),
    ),
    h("div", { class: "chart-plot" }, progressLines(standings, span, you), ...ends),
    h("div", { class: "chart-times" }, ...times),
  );
}

/**
 * One standing for each board. A team's has the team's name and colour, and is out only if all are.
 * @param {Standing[]} standings
 * @param {number | null} seat Stands for its own team.
 * @returns {Standing[]}
 */
export function boardStandings(standings, seat) {
  return byTeam(standings).map((team) => {
    const standing = team.find((each) => each.seat === seat) ?? team[0];
    const status = team.find((each) => each.status !== "out")?.status ?? "out";
    return { ...standing, ...sideOf(standing, standings), status };
  });
}

/**
 * Each line's place, at its end. One that would hide a better place backs away along its line.
 * @param {Standing[]} standings
 * @param {Span} span
 * @param {number | null} you
 */
function numberedEnds(standings, span, you) {
  /** @type {{x: number, y: number}[]} */
  const taken = [];
  /** @param {{x: number, y: number}} spot */
  const isFree = ({ x, y }) =>
    taken.every(
      (other) => Math.abs(other.x - x) >= END.width || Math.abs(other.y - y) >= END.height,
    );
  return standings.flatMap((standing, index) => {
    if (index >= NUMBERED_PLACES && standing.seat !== you) return [];
    const x = across(span, lineEndMs(standing, span.toMs));
    const spots = [0, 1, 2].map((steps) =>
      standing.status === "cleared"
        ? { x, y: 100 - steps * END.height }
        : { x: Math.max(0, x - steps * END.width), y: standing.percent },
    );
    const spot = spots.find(isFree);
    if (!spot) return [];
    taken.push(spot);
    const end = tint(h("b", { class: "chart-end" }, String(standing.place)), standing.colour);
    end.style.setProperty("--x", `${spot.x}%`);
    end.style.setProperty("--y", `${spot.y}%`);
    return [end];
  });
}

/**
 * The bare lines, which stretch to any box.
 * @param {Standing[]} standings One for each board.
 * @param {Span} span
 * @param {number | null} boldSeat
 */
export function progressLines(standings, span, boldSeat) {
  const lines = [...standings].reverse().map((standing) => {
    const props = { points: pointsOf(standing, span), class: standing.seat === boldSeat && "bold" };
    return tint(svg("polyline", props), standing.colour);
  });
  const props = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  return svg("svg", { class: "chart-lines", ...props }, ...lines);
}

/**
 * How far across a span a time is, as a percentage.
 * @param {Span} span
 * @param {number} ms
 */
export function across({ fromMs, toMs }, ms) {
  return (100 * (ms - fromMs)) / Math.max(1, toMs - fromMs);
}

/**
 * @param {Standing} standing
 * @param {Span} span
 */
function pointsOf(standing, span) {
  const rampMs = (span.toMs - span.fromMs) * RAMP;
  // What came before a save is not known, so nothing is drawn there.
  let [lastMs, lastPercent] = (standing.resumed && standing.timeline[0]) || [0, 0];
  const points = [[lastMs, lastPercent]];
  for (const [ms, percent] of standing.timeline) {
    points.push([Math.max(lastMs, ms - rampMs), lastPercent], [ms, percent]);
    [lastMs, lastPercent] = [ms, percent];
  }
  points.push([Math.max(lastMs, lineEndMs(standing, span.toMs)), lastPercent]);
  return points.map(([ms, percent]) => `${across(span, ms).toFixed(2)},${100 - percent}`).join(" ");
}

/** @param {Standing} standing */
function lastRiseMs({ timeline }) {
  return timeline[timeline.length - 1]?.[0] ?? 0;
}

/**
 * @param {Standing} standing
 * @param {number} raceEndMs
 */
function lineEndMs(standing, raceEndMs) {
  return standing.status === "racing" ? raceEndMs : lastRiseMs(standing);
}

/**
 * The standings give the finish, so this gives the middle.
 * @param {Standing[]} standings
 * @param {number} durationMs
 */
function describe(standings, durationMs) {
  const halfWay = standings.slice(0, NUMBERED_PLACES).map(({ name, timeline, resumed }) => {
    const reached = timeline.filter(([ms]) => ms <= durationMs / 2).map(([, percent]) => percent);
    if (resumed && !reached.length) return t("chart.unrecorded", { name: plainName(name) });
    return t("chart.reached", { name: plainName(name), percent: Math.max(0, ...reached) });
  });
  return t("chart.label", { time: formatTime(durationMs), racers: halfWay });
}
