/** Plays the scenes in turn: takes each move, and decides when to explain and where to point. */

import { createBoard } from "../../board/board.js";
import { actionFor } from "../../board/cells.js";
import { isSwapped, settings } from "../../device/choices.js";
import { playHit, playSound } from "../../device/feedback.js";
import { noteLearning } from "../../device/learning/progress.js";
import { h, setAttribute } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { COVERED, FREEZE_MS, UNTOUCHED_MINE } from "../../protocol/constants.js";
import { createFoot } from "./foot.js";
import { createGuide } from "./guide.js";
import { announceAsk, createPanel } from "./panel.js";
import { afterMove, arrowTowards, gestureFor, nextAsk } from "./rules.js";
import { SCENES } from "./scenes.js";
import { followTool } from "./tool.js";

/** @import {Highlight} from "../../board/board.js" */
/** @import {Intent} from "../../board/cells.js" */
/** @import {Moment} from "./panel.js" */
/** @import {Ask} from "./rules.js" */

/** Long enough to see what a move did. */
const PAUSE_MS = 800;
/** On the last board, the player has this long to find a move before one is shown. */
const OWN_TRY_MS = 3500;
const FREEZE_S = FREEZE_MS.freeze_3 / 1000;
/** Whoever taps this often where a flag is wanted may be unable to hold, or to right-click. */
const MISSES_BEFORE_SWITCH = 3;

/** @param {number} index */
const freshState = (index) => ({
  scene: SCENES[index],
  cells: SCENES[index].start,
  /** @type {{ask: Ask, cell: number} | undefined} The latest move, and what was asked then. */
  played: undefined,
  isPausing: false,
  frozenS: 0,
  missedFlags: 0,
  /** The lesson's own, so that the device's flag mode changes nothing in it. */
  flagMode: false,
});

/** @param {() => void} onFinish */
export function createLesson(onFinish) {
  let state = freshState(0);
  let timer = 0;
  const board = createBoard({
    label: t("first_lesson.title"),
    player: { act, previewMark: (cells) => cells, mouseHolds: true },
    onPress: (isPressed) => el.classList.toggle("pressing", isPressed),
    maxSquarePx: 84,
  });
  const [guide, panel] = [createGuide(), createPanel()];
  const foot = createFoot({ onNext: goOn, onSwitch: switchFlagMode });
  const dots = SCENES.map(() => h("i"));
  const progress = h("span", { class: "lesson-progress", role: "img" }, ...dots);
  const el = h("div", { class: "lesson" }, panel.sentence, board.el, panel.pictures, foot.el);
  el.style.setProperty("--hold", `${settings.state.hold_ms}ms`);
  el.style.setProperty("--freeze", `${FREEZE_S}s`);
  const tool = followTool(el, draw);
  board.grid.addEventListener("focusin", draw);
  // The picture of a tap is easily taken for the thing to tap.
  panel.pictures.addEventListener("click", () => state.frozenS || showAgain(false));

  const isLast = () => state.scene === SCENES[SCENES.length - 1];
  const hasSwitch = () => state.missedFlags >= MISSES_BEFORE_SWITCH;

  /** @param {number} index */
  function begin(index) {
    state = freshState(index);
    for (const [each, dot] of dots.entries()) dot.classList.toggle("reached", each <= index);
    const place = t("first_lesson.progress", { number: index + 1, total: SCENES.length });
    setAttribute(progress, "aria-label", place);
    el.style.setProperty("--rows", String(state.cells.length / state.scene.width));
    if (isLast()) pause(OWN_TRY_MS);
    else point();
    board.centreOn(moment().ask?.targets[0]);
    board.focus();
  }

  function goOn() {
    if (isLast()) onFinish();
    else begin(SCENES.indexOf(state.scene) + 1);
  }

  /** @param {number} ms */
  function pause(ms) {
    clearTimeout(timer);
    state.isPausing = true;
    timer = setTimeout(point, ms);
    draw();
  }

  function point() {
    clearTimeout(timer);
    state.isPausing = false;
    draw();
    announceAsk(moment());
  }

  function switchFlagMode() {
    state.flagMode = !state.flagMode;
    point();
  }

  /**
   * @param {Intent} intent
   * @param {number} cell
   */
  function act(intent, cell) {
    const { scene, cells, flagMode, played } = state;
    const ask = nextAsk(scene, cells);
    if (!ask) return;
    const action = actionFor(intent, cell, { cells, width: scene.width, flagMode });
    const after = afterMove(scene, cells, { action, cell });
    if (!action || !after) {
      const isDoubleTap = state.isPausing && cell === played?.cell;
      if (!isDoubleTap) showAgain(ask.action === "flag" && ask.targets.includes(cell));
      return;
    }
    state.cells = after;
    state.played = { ask, cell };
    if (scene.name === "hit") return hit();
    playSound(action);
    if (nextAsk(scene, after)) pause(isLast() ? OWN_TRY_MS : PAUSE_MS);
    else endScene();
  }

  /** @param {boolean} hasMissedFlag */
  function showAgain(hasMissedFlag) {
    if (hasMissedFlag && !isSwapped()) state.missedFlags += 1;
    point();
    guide.insist();
  }

  function hit() {
    playHit();
    board.shake();
    freeze(FREEZE_S);
  }

  /** @param {number} seconds */
  function freeze(seconds) {
    state.frozenS = seconds;
    if (seconds) {
      timer = setTimeout(freeze, 1000, seconds - 1);
      return draw();
    }
    playSound("thaw");
    endScene();
  }

  function endScene() {
    point();
    foot.next.focus();
    if (!isLast()) return;
    playSound("clear");
    noteLearning({ first_lesson: true });
  }

  /** @returns {Moment} */
  function moment() {
    const { scene, cells, played, isPausing, flagMode } = state;
    const ask = nextAsk(scene, cells);
    const isUnlit = isLast() ? isPausing || !ask : scene.name === "hit" && !ask;
    // A number has to be opened before there is anything to say of it.
    const looksBack = isPausing || !ask || scene.name === "count";
    const explained = looksBack ? played?.ask : ask;
    const hand = { tool: tool(), isSwapped: isSwapped(), flagMode };
    return { scene, cells, hand, ask, lit: isUnlit ? undefined : explained };
  }

  function draw() {
    const now = moment();
    const { scene, cells, ask, lit } = now;
    /** @type {Map<number, Highlight>} */
    const highlights = new Map(lit ? [[lit.number, "evidence"]] : []);
    for (const mine of lit?.mines ?? [])
      if ([COVERED, UNTOUCHED_MINE].includes(cells[mine])) highlights.set(mine, "mine");
    board.draw({ width: scene.width, cells, highlights, locked: !ask });
    if (!guide.el.isConnected) board.grid.append(guide.el);
    el.classList.toggle("frozen", state.frozenS > 0);
    el.classList.toggle("cleared", isLast() && !ask);
    guide.explain(lit, cells, scene.width);
    panel.update(now);
    foot.update({ ...state, isOver: !ask, isLast: isLast(), hasSwitch: hasSwitch() });
    drawPointer(now);
  }

  /** @param {Moment} moment */
  function drawPointer({ scene, ask, hand }) {
    // A button is pressed as a number is, whatever the settings.
    const press = gestureFor("chord", hand);
    if (state.isPausing || state.frozenS) return guide.stopPointing();
    if (!ask) return guide.pointIn(foot.next, press);
    // The keyboard has a key for flags, and so no need to leave the board for the switch.
    const wantsFlagMode = ask.action === "flag" && (state.flagMode || tool() !== "keys");
    if (hasSwitch() && ask.action !== "chord" && state.flagMode !== wantsFlagMode)
      return guide.pointIn(foot.flags, press);
    const [target] = ask.targets;
    const squares = [...board.grid.querySelectorAll("[role=gridcell]")];
    const cursor = squares.findIndex((square) => square.matches("[tabindex='0']"));
    const arrow = tool() === "keys" ? arrowTowards(cursor, target, scene.width) : null;
    guide.pointAt(target, scene.width, arrow ?? gestureFor(ask.action, hand));
  }

  return { el, progress, start: () => begin(0), stop: () => clearTimeout(timer) };
}
