/** The replay's timeline and its buttons. It owns the position, and reports each change. */

import { h, setAttribute, setContent, whileShown } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { t, tParts } from "../lib/text.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nameText } from "../ui/players/names.js";
import { across, progressLines } from "./chart.js";

/** @import {Review, Standing} from "../protocol/types.js" */
/** @import {KeyMoment, Position, Replay} from "./replay.js" */

const SPEEDS = [1, 2, 4, 0.5];
const ICONS = /** @type {const} */ ({ hit: "mine", guess: "help", stall: "wait" });

/** @type {Record<string, number | undefined>} */
const MOVES_BY_KEY = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * @param {{review: Review, replay: Replay, standings: Standing[], team: Standing[]}} game
 *   `standings` has one for each board, and `team` is empty unless this one is a team's.
 * @param {(position: Position, isPlaying: boolean) => void} onChange
 */
export function scrubber({ review, replay, standings, team }, onChange) {
  const span = { fromMs: review.start_ms, toMs: review.end_ms };
  let position = replay.afterMoves(0);
  let speed = SPEEDS[0];
  /** @type {number | null} Null while paused. */
  let lastTickAt = null;

  const range = { type: "range", min: span.fromMs, max: span.toMs };
  const slider = h("input", { ...range, "aria-label": t("review.time") });
  slider.addEventListener("input", () => stopAt(replay.atTime(slider.valueAsNumber)));
  slider.addEventListener("keydown", (event) => {
    const moves = MOVES_BY_KEY[event.key];
    if (!moves) return;
    event.preventDefault();
    step(moves);
  });
  const moments = replay.moments();
  const lines = progressLines(standings, span, review.seat);
  const track = h("div", { class: "track" }, lines, ...moments.map(mark), slider);

  const time = h("b", { class: "grow", translate: "no" });
  const playPause = iconButton("play", t("review.play"), () =>
    lastTickAt ? stopAt(position) : play(),
  );
  playPause.classList.add("play-pause");
  const speedButton = button(
    "",
    () => {
      speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
      report();
    },
    { kind: "quiet" },
  );
  const transport = h(
    "div",
    { class: "transport" },
    time,
    iconButton("back", t("review.previous"), () => step(-1)),
    playPause,
    iconButton("next", t("review.next"), () => step(1)),
    h("span", { class: "grow" }, speedButton),
  );
  const jumps = moments.length
    ? h(
        "div",
        { class: "moments", role: "group", "aria-label": t("review.moments") },
        ...moments.map(jump),
      )
    : h(
        "small",
        { class: "moments" },
        review.missing ? t("review.no_moments_kept") : t("review.no_moments"),
      );
  const el = h("div", { class: "scrubber" }, track, transport, jumps);

  /** @param {KeyMoment} moment */
  function mark({ kind, ms, untilMs }) {
    const shown = h("span", { class: `mark ${kind}` }, icon(ICONS[kind]));
    shown.style.setProperty("--from", `${across(span, ms)}%`);
    shown.style.setProperty("--until", `${across(span, untilMs)}%`);
    return shown;
  }

  /** @param {KeyMoment} moment */
  function jump(moment) {
    const { kind, ms, untilMs, seat } = moment;
    const name = team.find((each) => each.seat === seat)?.name;
    const label = t(`review.moment.${kind}`, {
      time: formatTime(ms),
      seconds: (untilMs - ms) / 1000,
    });
    const chip = button("", () => stopAt(moment), { kind: "quiet", icon: ICONS[kind] });
    const words = name
      ? tParts("review.moment.by", { name: nameText(name), moment: label })
      : [label];
    chip.append(h("span", {}, ...words));
    chip.classList.add(kind);
    return chip;
  }

  /** @param {number} moves */
  function step(moves) {
    stopAt(replay.afterMoves(position.movesMade + moves));
  }

  /** @param {Position} target */
  function stopAt(target) {
    position = target;
    setPlaying(false);
  }

  function play() {
    if (replay.isOver(position)) position = replay.afterMoves(0);
    setPlaying(true);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    lastTickAt = isPlaying ? performance.now() : null;
    playPause.replaceChildren(icon(isPlaying ? "pause" : "play"));
    playPause.title = isPlaying ? t("review.pause") : t("review.play");
    setAttribute(playPause, "aria-label", playPause.title);
    report();
  }

  function tick() {
    if (lastTickAt === null) return;
    const now = performance.now();
    position = replay.atTime(position.ms + (now - lastTickAt) * speed);
    lastTickAt = now;
    if (replay.isOver(position)) setPlaying(false);
    else report();
  }

  function report() {
    slider.valueAsNumber = position.ms;
    track.style.setProperty("--now", `${across(span, position.ms)}%`);
    setContent(time, formatTime(position.ms, 1));
    setAttribute(slider, "aria-valuetext", formatTime(position.ms, lastTickAt ? 0 : 1));
    setContent(speedButton, t("review.speed", { speed }));
    setAttribute(speedButton, "aria-label", t("review.speed_label", { speed }));
    onChange(position, lastTickAt !== null);
  }

  whileShown(el, tick);
  return { el, setPlaying, stopAt };
}
