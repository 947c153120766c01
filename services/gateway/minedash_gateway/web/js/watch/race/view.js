/** The race: every side at once, the clock, and the commentary. */

import { h, setContent, whileShown } from "../../lib/dom.js";
import { describeRace } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { countdownSeconds, raceTime, STOPPED, shownTime } from "../../net/clock.js";
import { logo } from "../../ui/controls.js";
import { liveMatch, raceTitle, stakes } from "../../ui/match/words.js";
import { nameList, nameText } from "../../ui/players/names.js";
import { header, joinPanel, raceSubtitle } from "../frame.js";
import { play } from "../sound.js";
import { arena } from "./arena.js";
import { callLine } from "./calls.js";
import { OPENING_MS } from "./commentator.js";
import { inDanger, sidesOf } from "./sides.js";
import { raceTimer } from "./timer.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Clock} from "../../net/clock.js" */
/** @import {SessionState} from "../../net/session-state.js" */
/** @import {RaceView, RoomView} from "../../protocol/types.js" */
/** @import {Side} from "./sides.js" */

/** No oftener, or the mark would flicker between two who are level. */
const DANGER_EVERY_MS = 2000;
const COUNTED_SECONDS = 5;

/** @param {RoomView} initial */
export function raceView(initial) {
  let room = initial;
  let race = /** @type {RaceView} */ (room.race);
  let sides = sidesOf(race.racers);
  let clock = STOPPED;
  /** What is held from before a break in the link, until the server has said how things stand. */
  let isStale = false;
  /** @type {Side[]} */
  let endangered = [];
  let dangerAt = OPENING_MS;
  /** @type {number | null} */
  let counted = null;
  let wasCountingIn = false;

  const join = joinPanel(room.code);
  const title = h("h1", { class: "subtitle" });
  const atStake = h("p", { class: "subtitle stakes" });
  const timer = raceTimer();
  const calls = callLine();
  const boards = arena(race);
  const headline = h("p", { class: "headline" });
  const detail = h("p", { class: "muted" });
  const cover = h("div", { class: "tv-cover card", role: "status" }, headline, detail);
  boards.el.append(cover);
  const el = h(
    "main",
    { class: "tv" },
    header([!room.match && logo(), title, atStake], timer.el, join.el),
    boards.el,
  );

  function drawStakes() {
    const match = liveMatch(room);
    const names = nameList(endangered.map(({ name }) => name));
    const danger = names.length ? tParts("tv.in_danger", { names }) : [];
    setContent(
      atStake,
      ...(match ? stakes(match) : []),
      " ",
      h("b", { class: "problem" }, ...danger),
    );
  }

  /** @param {number | null} secondsLeft */
  function countAloud(secondsLeft) {
    const countdown = countdownSeconds(clock);
    const count = countdown ?? (secondsLeft && secondsLeft <= COUNTED_SECONDS ? secondsLeft : null);
    if (count !== null && count !== counted) play("count");
    if (wasCountingIn && clock.running) play("go");
    counted = count;
    wasCountingIn = countdown !== null && !isStale;
  }

  function tick() {
    const now = raceTime(clock);
    countAloud(timer.update(race, shownTime(clock)));
    const hit = isStale ? [] : calls.update(race, sides, now).map(({ seat }) => seat);
    if (room.match?.dropping && now >= dangerAt) {
      endangered = inDanger(sides, room.match);
      dangerAt = now + DANGER_EVERY_MS;
      drawStakes();
    }

    const words = coverWords(race, clock);
    cover.hidden = !words;
    const isInDanger = (/** @type {Side} */ side) => endangered.some(({ key }) => key === side.key);
    boards.update(
      words
        ? null
        : sides.map((side) => ({
            side,
            race,
            seats: room.seats,
            now,
            hit,
            isInDanger: isInDanger(side),
          })),
    );
    if (!words) return;
    const [big, ...small] = words;
    headline.classList.toggle("number", typeof big === "number");
    setContent(headline, String(big));
    setContent(detail, ...small);
  }

  /**
   * @param {RoomView} latest
   * @param {SessionState} state
   */
  function update(latest, state) {
    if (state.link !== "online") calls.forget();
    isStale = state.link !== "online" || (isStale && latest === room);
    room = latest;
    race = /** @type {RaceView} */ (room.race);
    sides = sidesOf(race.racers);
    clock = state.clock;
    join.update(room);
    const stage = room.match ? raceTitle(room) : t("race.title", { number: race.race });
    setContent(title, ...raceSubtitle(room, stage));
    drawStakes();
    tick();
  }

  whileShown(el, tick);
  return { el, line: calls.el, update };
}

/**
 * What stands in the boards' place, if anything does.
 * @param {RaceView} race
 * @param {Clock} clock
 * @returns {[headline: string | number, ...detail: Child[]] | null}
 */
function coverWords(race, clock) {
  const countdown = countdownSeconds(clock);
  if (clock.heldAt !== null) return [t("cover.on_hold"), t("cover.race_awaits_server")];
  if (countdown !== null) return [countdown, clock.ms ? t("cover.resuming") : describeRace(race)];
  if (race.paused_by !== null)
    return [t("cover.paused"), ...tParts("cover.paused_by", { name: nameText(race.paused_by) })];
  return race.held ? [t("cover.on_hold"), t("cover.race_awaits_player")] : null;
}
