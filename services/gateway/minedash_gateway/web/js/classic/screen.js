/** Lays out the game, starts new ones, and tells how each ended. */

import { flagToggle } from "../board/flag-toggle.js";
import { bestTime, recordBestTime } from "../device/best-times.js";
import { playHit, playSound } from "../device/feedback.js";
import { h, setAttribute, setText } from "../lib/dom.js";
import { capitalise, formatTime, SIZES } from "../lib/format.js";
import { appUrl } from "../net/api.js";
import { openRoomReview } from "../review/dialog.js";
import { throwConfetti } from "../ui/confetti.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/toast.js";
import { field } from "./field.js";
import { changeOptions, getOptions } from "./options.js";
import { openOptions } from "./options-dialog.js";
import { panel } from "./panel.js";

/** @import {Session, SessionState} from "../net/session.js" */
/** @import {RaceView, Size} from "../protocol/types.js" */

/** @param {Session} session */
export function classicScreen(session) {
  const sizeButtons = SIZES.map((size) => button(capitalise(size), () => newGame(size)));
  const readouts = panel(session, () => newGame());
  const board = field(session, readouts.setPressed);
  const flag = flagToggle();
  const afterGame = h(
    "div",
    { class: "button-row grow", hidden: true },
    button("Review", () => openRoomReview(session)),
    button("Play again", () => newGame(), { kind: "primary" }),
  );
  const status = h("p", { class: "classic-status" }, "Connecting…");
  const el = h(
    "main",
    { class: "screen classic" },
    h("h1", { class: "visually-hidden" }, "Classic minesweeper"),
    h(
      "div",
      { class: "top-bar" },
      h("a", { class: "icon-button", href: appUrl(""), "aria-label": "Home" }, icon("back")),
      h(
        "div",
        { class: "difficulties", role: "group", "aria-label": "Difficulty" },
        ...sizeButtons,
      ),
      iconButton("settings", "Options", () => openOptions(replaceUnplayedGame)),
    ),
    readouts.el,
    board.el,
    status,
    h("div", { class: "classic-dock" }, flag, afterGame, board.zoom),
  );

  /** @param {Size} [size] */
  function newGame(size = session.state.room?.race?.size ?? getOptions().size) {
    changeOptions({ size });
    // Before there is a room, the first game is started for us.
    if (session.state.room)
      session.send({ type: "start_classic", size, no_guess: getOptions().no_guess });
  }

  function replaceUnplayedGame() {
    if (!session.state.clock.running) newGame();
  }

  /** @param {RaceView} race */
  function showGame(race) {
    el.style.setProperty("--columns", String(race.width));
    el.style.setProperty("--rows", String(race.height));
    sizeButtons.forEach((each, at) => {
      setAttribute(each, "aria-pressed", SIZES[at] === race.size);
    });
    flag.hidden = race.ending !== null;
    afterGame.hidden = !flag.hidden;
    setAttribute(el, "data-status", race.racers[0].status);
  }

  /**
   * @param {SessionState} state
   * @param {SessionState} before
   */
  function update({ room, link }, before) {
    const race = room?.race;
    if (room && !race && room !== before.room && link === "online") newGame();
    if (race && room !== before.room) {
      showGame(race);
      setText(status, statusLine(race));
      if (before.room?.race) playEffects(before.room.race, race);
    }
    readouts.update();
    board.update();
  }

  /**
   * @param {RaceView} before
   * @param {RaceView} race
   */
  function playEffects(before, race) {
    if (race.race !== before.race) announce(`New game: ${race.mines} mines.`);
    if (!race.ending || before.ending) return;
    announce(statusLine(race));
    if (race.racers[0].status === "cleared") {
      playSound("clear");
      throwConfetti();
    } else {
      playHit();
      board.shake();
    }
  }

  /** @param {KeyboardEvent} event */
  function enterBoard({ key, target }) {
    const isReady = el.isConnected && session.state.cells;
    if (isReady && key.startsWith("Arrow") && target === document.body) board.focus();
  }

  session.subscribe(update);
  readouts.update();
  window.addEventListener("keydown", enterBoard);
  return el;
}

/** @param {RaceView} race */
function statusLine(race) {
  const [{ seat, status, time_ms, percent }] = race.racers;
  const isRecord = recordBestTime(race, seat);
  const bestMs = bestTime(race.no_guess ? "classic_no_guess" : "classic", race.size);
  const best = bestMs === null ? "No best time yet" : `Best ${formatTime(bestMs, 2)}`;
  if (status === "out") return `You hit a mine, with ${percent}% cleared.`;
  if (time_ms === null) return race.no_guess ? `No guessing · ${best}` : best;
  return `Cleared in ${formatTime(time_ms, 2)}. ${isRecord ? "New best time!" : best}`;
}
