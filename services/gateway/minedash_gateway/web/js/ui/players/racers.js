/** How a player is shown, wherever they appear. */

import { h } from "../../lib/dom.js";
import { formatPercent } from "../../lib/format.js";
import { t } from "../../lib/text.js";
import { icon } from "../icons.js";
import { ANIMAL_EMOJI } from "./animals.js";
import { BOT_NAME, initial } from "./names.js";
import { byTeam, teamColour } from "./teams.js";

/** @import {RacerView, RoomView, SeatView} from "../../protocol/types.js" */

export const CONDITIONS = /** @type {const} */ ({
  cleared: { label: t("condition.cleared"), icon: "check" },
  out: { label: t("condition.out"), icon: "mine" },
  away: { label: t("condition.away"), icon: "away" },
  unrecorded: { label: t("condition.unrecorded"), icon: "wait" },
  frozen: { label: t("condition.frozen"), icon: "frozen" },
  waiting: { label: t("condition.waiting"), icon: "wait" },
});

/** @typedef {keyof typeof CONDITIONS} Condition */

/** Those that come first are furthest apart. A second round of seats falls between them. */
const HUES = [42, 198, 340, 153, 258, 18, 88, 300, 176, 222, 62, 120, 0, 280, 320, 240];
const SECOND_ROUND = 10;

/**
 * Gives an element a seat's colour, as `--tint` for fills and `--ink` for text and lines.
 * @template {HTMLElement | SVGElement} E
 * @param {E} el
 * @param {number} colour
 */
export function tint(el, colour) {
  el.classList.add("tinted");
  const hue = HUES[colour] ?? HUES[colour % HUES.length] + SECOND_ROUND;
  el.style.setProperty("--hue", String(hue));
  return el;
}

/**
 * @param {Pick<RacerView, "name" | "colour" | "animal">} player A result of 1.0 has no animal.
 * @param {RacerView["kind"]} kind
 */
export function avatar(player, kind) {
  const props = { class: "avatar", "aria-hidden": true, translate: "no" };
  return tint(h("span", props, face(player, kind) ?? initial(player.name)), player.colour);
}

/** @param {SeatView} player */
export function seatAvatar(player) {
  return avatar(player, player.kind);
}

/**
 * Stands where a player would have an avatar.
 * @param {number} team
 */
export function teamBadge(team) {
  const badge = h("span", { class: "avatar team-badge", "aria-hidden": true }, icon("flag"));
  return tint(badge, teamColour(team));
}

/**
 * @param {number} team
 * @param {string} label
 */
export function teamTag(team, label) {
  return tint(h("span", { class: "tag" }, label), teamColour(team));
}

/**
 * What the host has done to even things out for a player.
 * @param {Pick<SeatView, "handicap_s" | "gentle" | "hints">} player
 */
export function helpFacts({ handicap_s, gentle, hints }) {
  return [
    handicap_s > 0 && t("room.handicap", { seconds: handicap_s }),
    gentle && t("standings.tags.gentle"),
    hints && t("standings.tags.hints"),
  ];
}

/**
 * Whether it is a bot whose name does not say so. A bot's ghost is one without an animal.
 * @param {Pick<RacerView, "name" | "kind" | "animal">} player
 */
export function needsBotTag({ name, kind, animal }) {
  const isBot = kind === "bot" || (kind === "ghost" && animal === null);
  const [firstWord] = name.toLowerCase().split(/[\s\p{P}]/u);
  return isBot && !BOT_NAME.test(name) && firstWord !== t("players.bot").toLowerCase();
}

/**
 * Whether it is a room of "Race now": one person, and the bots that are paced to match them.
 * @param {RoomView} room
 */
export function isAgainstBots({ seats, match }) {
  return !match && seats.length > 1 && seats.filter(({ pace_ms }) => !pace_ms).length === 1;
}

/**
 * @param {Pick<RacerView, "animal">} player
 * @param {RacerView["kind"]} kind
 */
export function face({ animal }, kind) {
  if (kind !== "human") return icon(kind);
  return animal ? h("span", { class: "animal" }, ANIMAL_EMOJI[animal]) : null;
}

/**
 * What, if anything, sets a racer apart just now.
 * @param {RacerView} racer
 * @param {number} raceMs
 * @returns {Condition | null}
 */
export function racerCondition(racer, raceMs) {
  if (racer.status !== "racing") return racer.status;
  if (racer.away) return "away";
  if (racer.known_from_ms > raceMs) return "unrecorded";
  if (racer.frozen_until_ms > raceMs) return "frozen";
  return racer.handicap_s * 1000 > raceMs ? "waiting" : null;
}

/**
 * @param {RacerView} racer
 * @param {number} raceMs
 */
export function percentText(racer, raceMs) {
  return racer.known_from_ms > raceMs ? "–" : formatPercent(racer.percent);
}

/**
 * Leaders first, for use while the race runs.
 * @param {RacerView[]} racers
 */
export function byProgress(racers) {
  return [...racers].sort(compareProgress);
}

/**
 * Racers who are level share a place, and a team takes up one.
 * @param {RacerView} racer
 * @param {RacerView[]} racers
 */
export function placeSoFar(racer, racers) {
  return 1 + byTeam(racers).filter(([rival]) => compareProgress(rival, racer) < 0).length;
}

/**
 * @param {RacerView} a
 * @param {RacerView} b
 */
function compareProgress(a, b) {
  return b.percent - a.percent || (a.time_ms ?? 0) - (b.time_ms ?? 0);
}
