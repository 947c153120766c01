/** The countdown and the race: the clock, and every board side by side. */

import { h, keyedList, setContent, whileShown } from "../lib/dom.js";
import { describeRace, formatTime, joinFacts } from "../lib/format.js";
import { t, tParts, wrapWords } from "../lib/text.js";
import { countdownSeconds, lastMinuteMs, raceTime, STOPPED, shownTime } from "../net/clock.js";
import { nameText } from "../ui/names.js";
import { header, joinPanel } from "./frame.js";
import { tile } from "./tile.js";
import { tiling } from "./tiling.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Clock} from "../net/clock.js" */
/** @import {SessionState} from "../net/session.js" */
/** @import {RaceView, RoomView} from "../protocol/types.js" */

const LEAST_LINED_SQUARE_PX = 9;

/** @param {RoomView} initial */
export function raceView(initial) {
  let race = /** @type {RaceView} */ (initial.race);
  let clock = STOPPED;
  const join = joinPanel(initial.code);
  const title = h(
    "h1",
    { class: "subtitle" },
    joinFacts(t("race.title", { number: race.race }), describeRace(race)),
  );
  const time = h("b", { translate: "no" });
  const timeLeft = () => wrapWords(tParts("race.time_left", { time }), "small");
  const timer = h("div", { class: "tv-clock", role: "timer" }, time);
  const tiles = h("ul", { class: "tiles", "aria-label": t("race.racers") });
  const showTiles = keyedList(tiles, ({ racer }) => racer.seat, tile);
  const headline = h("p", { class: "headline" });
  const detail = h("p", { class: "muted" });
  const cover = h("div", { class: "tv-cover card", role: "status" }, headline, detail);
  const arena = h("div", { class: "arena" }, tiles, cover);
  const el = h("main", { class: "tv" }, header(title, timer, join.el), arena);

  function arrange() {
    if (!race.racers.length) return;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const space = { width: arena.clientWidth, height: arena.clientHeight, rem };
    const aspect = race.width / race.height;
    const { columns, isCrowded, ...sizes } = tiling(race.racers.length, aspect, space);
    for (const [name, px] of Object.entries(sizes)) tiles.style.setProperty(`--${name}`, `${px}px`);
    tiles.style.setProperty("--columns", String(columns));
    tiles.style.setProperty("--aspect", String(aspect));
    tiles.classList.toggle("crowded", isCrowded);
    tiles.classList.toggle("lined", sizes.board / race.width >= LEAST_LINED_SQUARE_PX);
  }

  function tick() {
    const now = raceTime(clock);
    const leftMs = lastMinuteMs(race, shownTime(clock));
    const isLastMinute = leftMs !== null;
    if (isLastMinute !== timer.classList.contains("problem")) {
      timer.classList.toggle("problem", isLastMinute);
      timer.replaceChildren(...(isLastMinute ? timeLeft() : [time]));
    }
    setContent(time, formatTime(leftMs ?? shownTime(clock)));

    const words = coverWords(race, clock);
    cover.hidden = !words;
    tiles.hidden = Boolean(words);
    if (!words) return showTiles(race.racers.map((racer) => ({ racer, race, now })));
    const [big, ...small] = words;
    headline.classList.toggle("number", typeof big === "number");
    setContent(headline, String(big));
    setContent(detail, ...small);
  }

  /**
   * @param {RoomView} room
   * @param {SessionState} state
   */
  function update(room, state) {
    const count = race.racers.length;
    race = /** @type {RaceView} */ (room.race);
    clock = state.clock;
    join.update(room);
    if (race.racers.length !== count) arrange();
    tick();
  }

  new ResizeObserver(arrange).observe(arena);
  whileShown(el, tick);
  return { el, update };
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
