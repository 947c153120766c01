/** The ways into the first lesson on the main page, which loads it only when it is wanted. */

import { learningItem, noteOffered } from "../device/learning/progress.js";
import { isStored } from "../device/storage.js";
import { h, isShown } from "../lib/dom.js";
import { onDemand, withStyles } from "../lib/on-demand.js";
import { t } from "../lib/text.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** A seat is not among them, since an invite gives one to someone who has never played. */
const SIGNS_OF_PLAY = ["best-times", "solo-save", "classic-save", "sent-challenges"];

const loadLesson = () =>
  withStyles(import("../learn/first-lesson/dialog.js"), "learn/first-lesson.css");

/** @type {HTMLDialogElement | undefined} */
let dialog;
let withdrawOffer = () => {};

export const lessonDialog = () => dialog;

export function endOffer() {
  noteOffered();
  withdrawOffer();
}

/**
 * @param {string} title
 * @param {string} note
 */
export function lessonButton(title, note) {
  const words = h("span", { class: "grow" }, h("b", {}, title), " ", h("small", {}, note));
  const props = { type: "button", class: "button lesson-button", onclick: open };
  const el = h("button", props, icon("play"), words);

  async function open() {
    const lesson = await onDemand(loadLesson());
    // The race may have started while it loaded, or an earlier tap may have opened it.
    if (!lesson || !isShown(el)) return;
    dialog = lesson.openFirstLesson();
    withdrawOffer();
  }

  return el;
}

/**
 * For a device that is new to the game. When it has been taken or dismissed, a line keeps its
 * place, so that nothing moves.
 */
export function lessonOffer() {
  if (learningItem.read().offered || SIGNS_OF_PLAY.some(isStored)) return null;
  const card = h(
    "div",
    { class: "row" },
    lessonButton(t("first_lesson.offer"), t("first_lesson.offer_note")),
    iconButton("close", t("first_lesson.decline"), endOffer),
  );
  const after = h("p", { class: "muted", hidden: true }, t("first_lesson.where"));
  const el = h("div", { class: "lesson-offer" }, card, after);
  withdrawOffer = () => {
    el.style.setProperty("min-height", `${el.offsetHeight}px`);
    card.remove();
    after.hidden = false;
  };
  return el;
}
