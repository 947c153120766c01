/** The card that goes through a proof, one step a tap. Whoever has the board draws its marks. */

import { h, setAttribute, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { FLAG } from "../protocol/constants.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/toast.js";
import { keyTo } from "./key.js";
import { marksAfter } from "./marks.js";
import { placesText, sentences, stepText } from "./words.js";

/** @import {ProofStep} from "../protocol/types.js" */

/**
 * @typedef {object} Setting
 * @property {string} cells
 * @property {number} width
 * @property {string} [reason] The server's own sentence, for a rule that this page does not know.
 * @property {string} [note] Said in place of a proof that has no steps.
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
 * @param {(text: string) => void} [options.say] Tells a screen reader.
 */
export function proofSteps({ onChange, say = announce }) {
  /** @type {ProofStep[]} */
  let steps = [];
  /** @type {Setting} */
  let setting = { cells: "", width: 1 };
  let at = 0;

  const name = h("b", { class: "proof-name" });
  const count = h("small", { class: "proof-count" });
  const sentence = h("p", { class: "proof-sentence" });
  const key = h("div", { class: "proof-key", "aria-hidden": true });
  const rooms = [name, sentence, key].map((part) => h("div", { class: "proof-room" }, part));
  const back = iconButton("back", t("proof.back"), () => go(at - 1));
  const forward = button(t("proof.next"), next);
  const skip = iconButton("skip", t("proof.skip"), () => go(steps.length - 1));
  const buttons = h("div", { class: "proof-buttons" }, back, forward, skip);
  const title = h("div", { class: "proof-title" }, rooms[0], count);
  const el = h("div", { class: "proof card", hidden: true }, title, rooms[1], rooms[2], buttons);

  const isAtEnd = () => at >= steps.length - 1;

  /**
   * @param {ProofStep[]} proof
   * @param {Setting} where
   */
  function show(proof, where) {
    // The server's sentence tells only the end.
    steps = proof.every((step) => stepText(step, where)) ? proof : proof.slice(-1);
    setting = where;
    at = where.atEnd ? Math.max(0, steps.length - 1) : 0;
    el.hidden = false;
    buttons.hidden = count.hidden = steps.length < 2;
    skip.hidden = steps.length < SKIPS_FROM;
    if (!isReserved) makeRoom([{ steps, setting }]);
    draw();
    speak();
  }

  let isReserved = false;

  /**
   * Keeps the card at one height for all of these proofs.
   * @param {Shown[]} proofs
   */
  function reserve(proofs) {
    isReserved = true;
    makeRoom(proofs);
  }

  /**
   * Each part lies on unseen copies of all that it will hold, and so is as tall as the tallest.
   * @param {Shown[]} proofs
   */
  function makeRoom(proofs) {
    const pages = proofs.flatMap((shown) =>
      (shown.steps.length ? shown.steps : [null]).map((_, index) => pageOf(shown, index)),
    );
    const names = new Set(pages.map((page) => page.name));
    const texts = new Set(pages.map((page) => page.text));
    const keys = new Map(
      pages.map(({ entries }) => [
        String(entries.map((entry) => [entry.name, entry.swatches.length])),
        entries,
      ]),
    );
    const unseenKeys = [...keys.values()].map((entries) =>
      h("div", {}, ...entries.map((entry) => keyItem(entry.swatches, unseen(entry.name)))),
    );
    rooms[0].replaceChildren(name, ...[...names].map(unseen));
    rooms[1].replaceChildren(sentence, ...[...texts].map(unseen));
    rooms[2].replaceChildren(key, ...unseenKeys);
  }

  function draw() {
    const page = pageOf({ steps, setting }, at);
    setContent(name, page.name);
    setContent(count, t("proof.count", { number: at + 1, total: steps.length }));
    setContent(sentence, page.text);
    setContent(key, ...page.entries.map((entry) => keyItem(entry.swatches, entry.name)));
    // Not `disabled`, which would drop the keyboard's focus.
    setAttribute(back, "aria-disabled", at === 0);
    for (const each of [forward, skip]) setAttribute(each, "aria-disabled", isAtEnd());
  }

  function speak() {
    const page = pageOf({ steps, setting }, at);
    const heading = { number: at + 1, total: steps.length, name: page.name };
    const step = steps.at(at);
    say(
      sentences(
        step && t("proof.heading", { ...heading, context: steps.length === 1 && "only" }),
        page.text,
        step && placesText(step, setting.width),
      ),
    );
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

  return { el, show, reserve, follow, next, clear, highlights, lit, isAtEnd };
}

/**
 * @param {Shown} shown
 * @param {number} index
 */
function pageOf({ steps, setting }, index) {
  const { cells, reason, note = "", wrongFlag = t("proof.wrong_flag"), outlineName } = setting;
  const entries = keyTo(marksAfter(steps.slice(0, index + 1), setting), cells, outlineName);
  const step = steps.at(index);
  if (!step) return { name: "", text: note, entries };
  const argument = stepText(step, setting);
  const isFlagged = step.safe.some((cell) => cells[cell] === FLAG);
  return {
    name: t(`patterns.${step.pattern}`, { defaultValue: "" }),
    text: argument ? sentences(argument, isFlagged && wrongFlag) : (reason ?? ""),
    entries,
  };
}

/**
 * @param {HTMLElement[]} swatches
 * @param {Node | string} name
 */
function keyItem(swatches, name) {
  return h("small", {}, ...swatches, name);
}

/**
 * Takes the room of a text that nobody can find in the page.
 * @param {string} text
 */
function unseen(text) {
  return h("span", { "data-room-for": text });
}
