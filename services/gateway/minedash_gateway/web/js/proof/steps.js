/** The card that goes through a proof, one step a tap. Whoever has the board draws its marks. */

import { h, setAttribute, setContent } from "../lib/dom.js";
import { joinSentences } from "../lib/format.js";
import { t } from "../lib/text.js";
import { FLAG } from "../protocol/constants.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/toast.js";
import { emptyKey, keyItems, keyTo } from "./key.js";
import { marksAfter } from "./marks.js";
import { steady, unseen } from "./steady.js";
import { placesText, stepText } from "./words.js";

/** @import {ProofStep} from "../protocol/types.js" */

/**
 * @typedef {object} Setting
 * @property {string} cells
 * @property {number} width
 * @property {string} [reason] The server's own sentence, for a rule that this page does not know.
 * @property {string} [wrongFlag] Said of a flag on a safe square, if not just that it is wrong.
 * @property {string} [outlineName] For the key, if the board is drawn with a `move`.
 * @property {boolean} [atEnd] Starts at the last step.
 */

/** @typedef {{steps: ProofStep[], setting: Setting}} Shown */

/** A shorter proof is as quickly tapped through. */
const SKIPS_FROM = 4;

/**
 * @param {object} options
 * @param {() => void} options.onChange The player has gone to another step.
 * @param {() => void} [options.onClose] Gives it a close button, and a layout that spares height.
 * @param {(text: string) => void} [options.say] Tells a screen reader.
 */
export function proofSteps({ onChange, onClose, say = announce }) {
  /** @type {ProofStep[]} */
  let steps = [];
  /** @type {Setting} */
  let setting = { cells: "", width: 1 };
  let asShown = setting;
  let at = 0;
  let isReserved = false;

  const name = h("b", { class: "proof-name" });
  const count = h("small", { class: "proof-count" });
  const sentence = h("p", { class: "proof-sentence" });
  const key = emptyKey();
  const rooms = { name: steady(name), sentence: steady(sentence), key: steady(key) };
  const back = iconButton("back", t("proof.back"), () => go(at - 1));
  const forward = button(t("proof.next"), next);
  const skip = iconButton("skip", t("proof.skip"), () => go(steps.length - 1));
  const buttons = h("div", { class: "proof-buttons" }, back, forward, skip);
  const el = h(
    "div",
    { class: onClose ? "proof card compact" : "proof card", hidden: true },
    h("div", { class: "proof-title" }, rooms.name.el, count),
    rooms.sentence.el,
    rooms.key.el,
    buttons,
    onClose && iconButton("close", t("proof.close"), onClose),
  );

  const isAtEnd = () => at >= steps.length - 1;

  /**
   * @param {ProofStep[]} proof
   * @param {Setting} where
   */
  function show(proof, where) {
    // The server's sentence tells only the end.
    steps = proof.every((step) => stepText(step, where)) ? proof : proof.slice(-1);
    setting = asShown = where;
    at = where.atEnd ? Math.max(0, steps.length - 1) : 0;
    el.hidden = false;
    buttons.hidden = count.hidden = steps.length < 2;
    skip.hidden = steps.length < SKIPS_FROM;
    if (!isReserved) makeRoom([{ steps, setting }]);
    draw();
    speak();
  }

  /**
   * Keeps the card at one height for all of these proofs.
   * @param {Shown[]} proofs
   */
  function reserve(proofs) {
    isReserved = true;
    makeRoom(proofs);
  }

  /** @param {Shown[]} proofs */
  function makeRoom(proofs) {
    const pages = proofs.flatMap((shown) => shown.steps.map((_, index) => pageOf(shown, index)));
    const keys = new Map(
      pages.map(({ entries }) => [
        String(entries.map((entry) => [entry.name, entry.samples.length])),
        entries,
      ]),
    );
    rooms.name.makeRoomFor([...new Set(pages.map((page) => page.name))].map(unseen));
    rooms.sentence.makeRoomFor([...new Set(pages.map((page) => page.text))].map(unseen));
    rooms.key.makeRoomFor(
      [...keys.values()].map((entries) => h("div", {}, ...keyItems(entries, unseen))),
    );
  }

  function draw() {
    const page = pageOf({ steps, setting }, at);
    setContent(name, page.name);
    setContent(count, t("proof.count", { number: at + 1, total: steps.length }));
    setContent(sentence, page.text);
    setContent(key, ...keyItems(page.entries));
    // Not `disabled`, which would drop the keyboard's focus.
    setAttribute(back, "aria-disabled", at === 0);
    for (const each of [forward, skip]) setAttribute(each, "aria-disabled", isAtEnd());
  }

  function speak() {
    if (!steps.length) return say("");
    const { name, text } = pageOf({ steps, setting }, at);
    const heading = t("proof.heading", { number: at + 1, total: steps.length, name });
    say(joinSentences(heading, text, placesText(steps[at], setting.width)));
  }

  /** @param {number} index */
  function go(index) {
    if (index === at || !steps[index]) return;
    at = index;
    draw();
    speak();
    onChange();
  }

  function next() {
    go(at + 1);
  }

  /**
   * For a board that is still being played.
   * @param {string} cells
   */
  function follow(cells) {
    if (cells === setting.cells) return;
    setting = { ...setting, cells };
    // A flag may lengthen the key. Lifting a wrong one must not move the square that it was on.
    makeRoom([asShown, setting].map((each) => ({ steps, setting: each })));
    draw();
  }

  function clear() {
    steps = [];
    at = 0;
    el.hidden = true;
  }

  const highlights = () => marksAfter(steps.slice(0, at + 1), setting);

  /** The squares of this step, with the one that matters most last. */
  function lit() {
    if (!steps.length) return [];
    const { known, shared, numbers, mines, safe } = steps[at];
    return [...safe, ...mines, ...numbers, ...shared, ...known].reverse();
  }

  /** For when whatever opened the card has gone. */
  function focus() {
    if (!buttons.hidden) forward.focus({ preventScroll: true });
  }

  return {
    el,
    buttons,
    show,
    reserve,
    follow,
    next,
    speak,
    focus,
    clear,
    highlights,
    lit,
    isAtEnd,
  };
}

/**
 * @param {Shown} shown
 * @param {number} index
 */
function pageOf({ steps, setting }, index) {
  const { cells, reason, wrongFlag = t("proof.wrong_flag"), outlineName } = setting;
  const entries = keyTo(marksAfter(steps.slice(0, index + 1), setting), cells, outlineName);
  const step = steps[index];
  if (!step) return { name: "", text: "", entries };
  const argument = stepText(step, setting);
  const isFlagged = step.safe.some((cell) => cells[cell] === FLAG);
  return {
    name: t(`patterns.${step.pattern}`, { defaultValue: "" }),
    text: argument ? joinSentences(argument, isFlagged && wrongFlag) : (reason ?? ""),
    entries,
  };
}
