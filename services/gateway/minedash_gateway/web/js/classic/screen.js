/** Lays out the game, and tells how each ended. */

import { flagToggle } from "../board/flag-toggle.js";
import { playHit, playSound } from "../device/feedback.js";
import { bestTime, recordBestTime } from "../device/history/best-times.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { boardName, formatTime, joinFacts, SIZES, sizeName } from "../lib/format.js";
import { t, tParts } from "../lib/text.js";
import { openRoomReview } from "../review/dialog.js";
import { statistics } from "../review/statistics.js";
import { throwConfetti } from "../ui/confetti.js";
import { backHome, button, iconButton } from "../ui/controls.js";
import { onRestartKey } from "../ui/restart-key.js";
import { announce } from "../ui/toast.js";
import { boardsDialog } from "./boards-dialog.js";
import { downloadButton } from "./evf-download.js";
import { field } from "./field.js";
import { bestTimeKey, ClassicGame } from "./game.js";
import { openOptions } from "./options-dialog.js";
import { panel } from "./panel.js";

/** @import {Session} from "../net/session.js" */
/** @import {RaceView} from "../protocol/types.js" */
/** @import {GameView, Kind} from "./game.js" */

/** @param {Session} session */
export function classicScreen(session) {
  const game = new ClassicGame(session);
  const playAgain = () => game.restart();
  const sizeButtons = SIZES.map((size) => button(sizeName(size), () => game.start({ size })));
  const moreBoards = iconButton("next", t("setup.more_boards"), boardsDialog(game));
  const readouts = panel(game, playAgain);
  const board = field(game, readouts.setPressed);
  const flag = flagToggle();
  const afterGame = h(
    "div",
    { class: "button-row grow", hidden: true },
    button(t("classic.review"), () => openRoomReview(session, downloadButton)),
    button(t("classic.play_again"), playAgain, { kind: "primary" }),
  );
  const status = h("p", { class: "classic-status" }, t("common.connecting"));
  const figures = h("div", { class: "classic-figures" });
  const notes = h("div", { class: "classic-notes" }, status, figures);
  /** @type {number | null} The game that the figures are of. */
  let figuresFor = null;
  const el = h(
    "main",
    { class: "screen classic" },
    h("h1", { class: "visually-hidden" }, t("classic.title")),
    h(
      "div",
      { class: "top-bar" },
      backHome(),
      h(
        "div",
        { class: "difficulties", role: "group", "aria-label": t("classic.difficulty") },
        ...sizeButtons,
        moreBoards,
      ),
      iconButton("settings", t("classic.options"), () => openOptions(game)),
    ),
    h("div", { class: "classic-game" }, readouts.el, board.el),
    notes,
    h("div", { class: "classic-dock" }, flag, afterGame, board.zoom),
    keyHints(),
  );

  /**
   * @param {GameView} view
   * @param {GameView | null} before
   */
  function update(view, before) {
    const race = session.state.room?.race;
    const isOver = view.status !== "racing";
    el.style.setProperty("--columns", String(view.width));
    el.style.setProperty("--rows", String(view.height));
    setAttribute(el, "data-status", view.status);
    sizeButtons.forEach((each, at) => {
      setAttribute(each, "aria-pressed", SIZES[at] === view.size);
    });
    setAttribute(moreBoards, "aria-current", !isUsual(view));
    flag.hidden = isOver;
    afterGame.hidden = !isOver;
    const line = isOver && race ? resultLine(race) : bestLine(view);
    setContent(status, line);
    showFigures(isOver ? race : null);
    readouts.update();
    board.update(view);
    if (!isOver || before?.status !== "racing" || before.race !== view.race) return;
    announce(line);
    if (view.status === "cleared") {
      playSound("clear");
      throwConfetti();
    } else {
      playHit();
      board.shake();
    }
  }

  /** @param {RaceView | null} [race] */
  function showFigures(race) {
    const own = race?.standings?.[0];
    const number = own ? race.race : null;
    if (number !== figuresFor)
      figures.replaceChildren(...(own ? [statistics(own, race, { startsCovered: true })] : []));
    figuresFor = number;
  }

  game.subscribe(({ view }, before) => view && update(view, before.view));
  session.subscribe(({ room }, before) => {
    const [race, was] = [room?.race, before.room?.race];
    // Here, because the player may have moved on to a new board before the win is confirmed.
    if (race?.ending) recordBestTime(race, race.racers[0].seat);
    if (race && was && race.race !== was.race) announce(t("classic.dealt", { count: race.mines }));
  });
  readouts.update();
  return { el, bannerSlot: notes, onHide: onRestartKey(playAgain) };
}

function keyHints() {
  const restart = tParts("classic.key_restart", { key: h("kbd", { translate: "no" }, "R") });
  const flag = tParts("race.key_flag", { key: h("kbd", {}, t("classic.key_space")) });
  return h("small", { class: "key-hints" }, h("span", {}, ...restart), h("span", {}, ...flag));
}

/** @param {Kind} game */
const isUsual = (game) => SIZES.some((size) => size === game.size);

/**
 * It names a board that the top bar does not.
 * @param {Kind} game
 */
function bestLine(game) {
  const { size, no_guess } = game;
  const bestMs = bestTime(bestTimeKey(no_guess), size);
  const best = bestMs === null ? t("best.none") : t("best.time", { time: formatTime(bestMs, 2) });
  return joinFacts(
    !isUsual(game) && boardName(game),
    no_guess && t("classic.no_guess"),
    size !== "custom" && best,
  );
}

/** @param {RaceView} race */
function resultLine(race) {
  const [{ seat, time_ms, percent }] = race.racers;
  if (time_ms === null) return t("classic.lost", { percent });
  const verdict = recordBestTime(race, seat) ? t("best.new") : bestLine(race);
  return t("classic.cleared", { time: formatTime(time_ms, 2), verdict });
}
