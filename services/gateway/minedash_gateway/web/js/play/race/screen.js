/** The countdown and the race. This file lays the parts out and hands each the same snapshot. */

import { withOwnMoves } from "../../board/authors.js";
import { createBoard } from "../../board/board.js";
import { playerOf } from "../../board/make-move.js";
import { zoomForPlay } from "../../board/zoom/for-play.js";
import { isLarge } from "../../board/zoom/view.js";
import { h, openDialogs, setAttribute, whileShown } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { raceTitle } from "../../ui/match/words.js";
import { cheerBar } from "../../ui/players/cheers.js";
import { isAgainstBots } from "../../ui/players/racers.js";
import { onRestartKey } from "../../ui/restart-key.js";
import { guardBoardThrough } from "../../ui/tap-guard.js";
import { dailyTitle } from "../daily.js";
import { roomMenuButton } from "../room/menu.js";
import { botsLine } from "./bots.js";
import { cover } from "./cover.js";
import { dock } from "./dock.js";
import { playEffects } from "./effects.js";
import { hints } from "./hints.js";
import { hud } from "./hud.js";
import { keyLine } from "./key-line.js";
import { roster } from "./racers/roster.js";
import { strip } from "./racers/strip.js";
import { rivalBoard, waitingLine } from "./racers/waiting.js";
import { restarter } from "./restart.js";
import { snapshotOf } from "./snapshot.js";
import { soloProgress } from "./solo-progress.js";
import { teammateGuard } from "./teammates.js";

/** @import {Session} from "../../net/session.js" */
/** @import {App} from "../main.js" */
/** @import {RoomScreen, RoomState} from "../visit.js" */
/** @import {Snapshot} from "./snapshot.js" */

const MAX_SQUARE_PX = 80;

let isUsingKeyboard = false;
for (const type of ["keydown", "pointerdown"]) {
  window.addEventListener(type, () => (isUsingKeyboard = type === "keydown"), true);
}

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function raceScreen(app, session, initial) {
  let state = initial;
  let snapshot = snapshotOf(state);
  let wantsGallery = false;
  const teammates = teammateGuard();
  const player = playerOf({
    position: () => ({
      cells: snapshot.cells,
      uncovering: snapshot.uncovering,
      width: snapshot.race.width,
    }),
    move: (action, cell) => session.move(action, cell),
    canQuestion: snapshot.race.can_question,
    mouseHolds: true,
    isStale: (cell) => teammates.isStale(cell, snapshot),
  });
  const label = t("board.yours");
  const board = createBoard({
    label,
    player,
    onPress: teammates.onPress,
    zoom: zoomForPlay,
    maxSquarePx: MAX_SQUARE_PX,
  });
  const hint = hints(session, draw, board.reveal);
  const restart = restarter(session, draw);
  const field = h("div", { class: "minefield" });
  const rival = rivalBoard(field, MAX_SQUARE_PX);
  const cheers = cheerBar(session);
  const parts = {
    strip: strip(snapshot.race, (seat) => session.follow(seat)),
    roster: roster(),
    waiting: waitingLine({ showOwn, showGallery }),
    solo: soloProgress(snapshot.race),
    hud: hud(session, snapshot.race, { togglePause, askForHint: hint.ask }),
    cover: cover(app, session),
    dock: dock(board.zoomButton, rival.zoomButton, roomMenuButton(app, session)),
    keys: keyLine(),
    bots: botsLine(session),
    hint,
    restart,
    rival,
    cheers,
  };
  field.append(parts.cover.el);
  const el = h(
    "main",
    { class: "screen race" },
    h("h1", { class: "visually-hidden" }, dailyTitle(snapshot.race) ?? raceTitle(snapshot.room)),
    restart.el,
    parts.solo.el,
    parts.strip.el,
    hint.el,
    ...parts.hud.elements,
    h(
      "div",
      { class: "arena" },
      parts.waiting.el,
      parts.roster.el,
      field,
      cheers.el,
      parts.bots.el,
    ),
    parts.dock.el,
    parts.keys.el,
  );
  el.style.setProperty("--columns", String(snapshot.race.width));
  el.style.setProperty("--rows", String(snapshot.race.height));
  el.style.setProperty("--max-square", `${MAX_SQUARE_PX}px`);
  el.classList.toggle("large-board", isLarge(snapshot.race.width, snapshot.race.height));
  el.classList.toggle("no-strip", hasNoStrip(snapshot));
  // Someone who is out may well tap the miniatures that they want to see.
  parts.strip.el.addEventListener("click", () => snapshot.play === "out" && showGallery());

  function showGallery() {
    wantsGallery = true;
    draw();
  }

  function showOwn() {
    wantsGallery = false;
    if (snapshot.watched) session.follow(null);
    else draw();
  }

  function look() {
    const { isWaiting: wasWaiting } = snapshot;
    return snapshotOf(state, { hasAskedToRestart: restart.hasAsked(), wantsGallery, wasWaiting });
  }

  function togglePause() {
    if (snapshot.isPaused) session.send({ type: "resume" });
    else if (snapshot.canPause) session.send({ type: "pause" });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Escape" && !event.repeat && !openDialogs().length) togglePause();
  }

  /** @param {Snapshot} shown */
  function drawBoard({ cells, uncovering, race, board: own, you, team, play, view, isLocked }) {
    if (!cells || view !== "own") return board.el.remove();
    const isAppearing = !board.el.isConnected;
    if (isAppearing) board.showIn(field);
    const highlights = hint.highlights();
    // A hint's key has only its own marks.
    if (own?.blast && !highlights.size && (play === "frozen" || play === "out"))
      highlights.set(own.blast.cell, "tapped");
    const codes =
      own?.authors && own.cells && you && withOwnMoves(own.authors, own.cells, cells, you.colour);
    const authors = codes ? { codes, team, own: you.colour } : undefined;
    board.draw({ width: race.width, cells, authors, uncovering, highlights, locked: isLocked });
    if (isAppearing && isUsingKeyboard && !snapshot.isWaiting) board.focus();
  }

  function draw() {
    const before = snapshot;
    snapshot = look();
    teammates.note(before, snapshot);
    if (hasNoStrip(snapshot) !== hasNoStrip(before) || snapshot.isAlone !== before.isAlone) {
      guardBoardThrough(() => {
        el.classList.toggle("no-strip", hasNoStrip(snapshot));
        parts.roster.update(snapshot);
      });
    }
    if (snapshot.hasGallery !== field.contains(parts.strip.el)) {
      if (snapshot.hasGallery) field.append(parts.strip.el);
      else hint.el.before(parts.strip.el);
    }
    cheers.el.hidden = !snapshot.isWaiting || isAgainstBots(snapshot.room);
    el.classList.toggle("has-cheers", snapshot.isWaiting);
    el.classList.toggle("has-gallery", snapshot.hasGallery);
    el.classList.toggle("restarting", snapshot.isRestarting);
    setAttribute(el, "data-play", snapshot.play);
    for (const part of Object.values(parts)) part.update(snapshot);
    drawBoard(snapshot);
    playEffects(before, snapshot, board);
  }

  /** Freezes and countdowns end by the clock, with no word from the server. */
  function tick() {
    const now = look();
    const hasChanged = now.play !== snapshot.play || now.countdown !== snapshot.countdown;
    if (hasChanged) draw();
    else for (const part of Object.values(parts)) if ("tick" in part) part.tick(now);
  }

  whileShown(el, tick);
  window.addEventListener("keydown", onKey);
  const stopRestartKey = onRestartKey(restart.ask);
  return {
    el,
    update(next) {
      state = next;
      draw();
    },
    onHide() {
      window.removeEventListener("keydown", onKey);
      stopRestartKey();
      // A hold that is still under way must not reach the next board.
      snapshot = { ...snapshot, cells: null };
    },
  };
}

/** @param {Snapshot} snapshot */
function hasNoStrip({ hasRivals, hasGallery }) {
  return !hasRivals || hasGallery;
}
