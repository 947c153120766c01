/** Above the board: the mine counter, the smiley and the timer. */

import { minesLeft } from "../board/cells.js";
import { h, setAttribute, setContent, svg, whileShown } from "../lib/dom.js";
import { t, tParts, wrapWords } from "../lib/text.js";
import { STOPPED, shownTime } from "../net/clock.js";
import { COVERED, MINE } from "../protocol/constants.js";

/** @import {ClassicGame} from "./game.js" */

const MOST_SECONDS = 999;
const EYES = "M13.5 14.5v3M26.5 14.5v3";
const SHADES = "M8.5 13h10v4a5 4.5 0 0 1-10 0zM21.5 13h10v4a5 4.5 0 0 1-10 0z";

/** Each face is its lines, and perhaps a filled shape. */
const FACES = {
  racing: [`${EYES}M12 24.5q8 8 16 0`],
  pressed: ["M13.5 13v3.5M26.5 13v3.5M20 23a3.5 4 0 1 0 0 8 3.5 4 0 0 0 0-8z"],
  cleared: ["M4 13.5h32M13 27q8 6 15-1.5", SHADES],
  out: ["M11 13l5 5m0-5-5 5M24 13l5 5m0-5-5 5M13 29q7-7 14 0"],
};

/**
 * @param {ClassicGame} game
 * @param {() => void} newGame
 */
export function panel(game, newGame) {
  const mines = h("span");
  const counter = wrapWords(
    tParts("board.mines_left", { number: mines }),
    "span",
    "visually-hidden",
  );
  const timer = h("p", {
    class: "readout",
    role: "timer",
    "aria-label": t("classic.timer"),
    translate: "no",
  });
  const lines = svg("path");
  const shape = svg("path", { class: "icon-fill" });
  const face = svg("svg", { viewBox: "0 0 40 40", "aria-hidden": true }, shape, lines);
  const props = {
    type: "button",
    class: "smiley",
    "aria-label": t("classic.new_game"),
    title: t("classic.new_game"),
  };
  const smiley = h("button", { ...props, onclick: () => newGame() }, face);
  const el = h(
    "div",
    { class: "panel card" },
    h("p", { class: "readout" }, ...counter),
    smiley,
    timer,
  );
  let isPressed = false;

  function tick() {
    const seconds = Math.floor(shownTime(game.state.view?.clock ?? STOPPED) / 1000);
    setContent(timer, threeDigits(Math.min(seconds, MOST_SECONDS)));
  }

  function update() {
    const { view } = game.state;
    // The counter follows the flags alone, so the mine that ended the game is left out.
    const marks = view?.cells.replaceAll(MINE, COVERED) ?? "";
    setContent(mines, threeDigits(minesLeft(marks, view?.mines ?? 0)));
    const mood = isPressed ? "pressed" : (view?.status ?? "racing");
    const [outline, filled] = FACES[mood];
    setAttribute(smiley, "data-mood", mood);
    setAttribute(lines, "d", outline);
    setAttribute(shape, "d", filled);
    tick();
  }

  /** @param {boolean} pressed */
  function setPressed(pressed) {
    isPressed = pressed;
    update();
  }

  whileShown(el, tick);
  return { el, update, setPressed };
}

/** @param {number} count */
function threeDigits(count) {
  return count < 0 ? `-${String(-count).padStart(2, "0")}` : String(count).padStart(3, "0");
}
