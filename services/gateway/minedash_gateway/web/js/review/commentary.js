/** What a review says of a move, and on request its proof in steps. */

import { h, setAttribute, setContent } from "../lib/dom.js";
import { t, tParts } from "../lib/text.js";
import { emptyKey, keyItems, keyTo } from "../proof/key.js";
import { steady, unseen } from "../proof/steady.js";
import { proofSteps } from "../proof/steps.js";
import { button } from "../ui/controls.js";
import { nameText } from "../ui/players/names.js";
import { avatar } from "../ui/players/racers.js";

/** @import {Highlight} from "../board/board.js" */
/** @import {Standing} from "../protocol/types.js" */
/** @import {Replay} from "./replay.js" */

/** @typedef {ReturnType<Replay["view"]>} View */

/**
 * It is as tall for one move as for any other, so that the board keeps its size during play.
 * @param {object} game
 * @param {View[]} game.views
 * @param {number} game.width
 * @param {Standing[]} game.team Empty unless the board is a team's.
 * @param {() => void} onChange The player has opened or closed the proof, or gone to another step.
 */
export function commentary({ views, width, team }, onChange) {
  let [view] = views;
  let isOpen = false;
  let isPlaying = false;
  let hasReserved = false;

  const author = h("p", { class: "made-by", hidden: !team.length });
  const headline = h("b");
  const note = h("span");
  const verdict = steady(h("p", {}, headline, " ", note));
  verdict.makeRoomFor(longestVerdicts(views).map(unseen));
  const spoken = h("p", { class: "visually-hidden" });
  const live = h("div", {}, author, verdict.el, spoken);
  const key = emptyKey();
  const why = button(t("hint.why"), () => toggle(true));
  const summary = h("div", { class: "review-summary" }, key, why);
  const card = proofSteps({
    onChange,
    onClose: () => toggle(false),
    say: (text) => setContent(spoken, text),
  });
  const el = h("div", { class: "commentary card" }, live, summary, card.el);

  /** @param {View} shown */
  function settingOf({ cells, move, proof }) {
    const outlineName = move === undefined ? undefined : t("review.the_move");
    return { cells, width, reason: proof?.reason, outlineName };
  }

  /** @param {boolean} opens */
  function toggle(opens) {
    setOpen(opens);
    onChange();
    if (opens) card.focus();
    else why.focus();
  }

  /** @param {boolean} opens */
  function setOpen(opens) {
    if (opens && !hasReserved) {
      card.reserve(views.map((each) => ({ steps: stepsOf(each), setting: settingOf(each) })));
      hasReserved = true;
    }
    isOpen = opens;
    draw();
  }

  /**
   * @param {View} next
   * @param {boolean} plays
   */
  function show(next, plays) {
    [view, isPlaying] = [next, plays];
    draw();
  }

  function draw() {
    setAttribute(live, "aria-live", isPlaying ? "off" : "polite");
    setContent(author, ...madeBy(team.find(({ seat }) => seat === view.seat)));
    setContent(headline, view.headline);
    headline.classList.toggle("problem", view.isWarning);
    setContent(note, view.note);
    el.classList.toggle("explains", isOpen);
    summary.hidden = isOpen;
    const setting = settingOf(view);
    // A move goes by too quickly for more than its conclusion.
    if (isOpen) return card.show(stepsOf(view), { ...setting, atEnd: isPlaying });
    card.clear();
    setContent(spoken);
    setContent(key, ...keyItems(keyTo(highlights(), view.cells, setting.outlineName)));
    why.disabled = !view.proof;
  }

  /** @returns {Map<number, Highlight>} */
  function highlights() {
    if (isOpen) return card.highlights();
    return new Map(view.proof ? [[view.proof.cell, view.isMistake ? "mine" : "safe"]] : []);
  }

  return { el, show, open: () => setOpen(true), highlights, lit: card.lit };
}

/** @param {View} view */
function stepsOf({ proof }) {
  return proof?.steps ?? [];
}

/** @param {View[]} views */
function longestVerdicts(views) {
  const verdicts = views.map(({ headline, note }) => `${headline} ${note}`);
  return verdicts.sort((a, b) => b.length - a.length).slice(0, 3);
}

/** @param {Standing | undefined} player Whoever was removed from the race is not named. */
function madeBy(player) {
  if (!player) return [];
  const words = tParts("review.made_by", { name: nameText(player.name) });
  return [avatar(player, player.kind), h("span", { class: "name" }, ...words)];
}
