/** Beside the lesson's board: its one sentence, the rule as a picture, and the gesture. */

import { placeName } from "../../board/square.js";
import { h, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/toast.js";
import { countPicture, freezePicture, movePicture } from "./pictures.js";
import { gestureFor } from "./rules.js";

/** @import {Action} from "../../protocol/types.js" */
/** @import {Ask, Hand} from "./rules.js" */
/** @import {Scene} from "./scenes.js" */

/**
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {string} cells
 * @property {Hand} hand
 * @property {Ask} [ask] What is wanted, until the scene is over.
 * @property {Ask} [lit] What is being explained.
 */

export function createPanel() {
  const sentence = h("p", { class: "lesson-sentence", role: "status" });
  const pictures = h("div", { class: "lesson-pictures", "aria-hidden": true });

  /** @param {Moment} moment */
  function update(moment) {
    setContent(sentence, sentenceFor(moment));
    setContent(pictures, ...picturesFor(moment).map((parts) => h("p", {}, ...parts)));
  }

  return { sentence, pictures, update };
}

/**
 * Tells a screen reader what the light and the pointer show.
 * @param {Moment} moment
 */
export function announceAsk({ scene, ask, hand }) {
  if (!ask) return;
  const [place, number] = [ask.targets[0], ask.number].map((cell) => placeName(cell, scene.width));
  if (place !== number) announce(t("first_lesson.look", { place: number }));
  announce(t("first_lesson.ask", { place, gesture: gestureName(ask.action, hand) }));
}

/**
 * @param {Action} action
 * @param {Hand} hand
 */
function gestureName(action, hand) {
  const gesture = gestureFor(action, hand);
  return t(`first_lesson.gestures.${gesture}`);
}

/** @param {Moment} moment */
function picturesFor({ scene: { name }, cells, lit, ask, hand }) {
  /** @param {Action} action */
  const move = (action) => [
    ...movePicture(action, gestureFor(action, hand)),
    h("b", {}, gestureName(action, hand)),
  ];
  if (name === "clear" && !lit) return ask ? [move("uncover"), move("flag")] : [[icon("trophy")]];
  const counted = lit && countPicture(lit.mines.map((mine) => cells[mine]));
  const rule = name === "hit" ? freezePicture() : counted;
  return [rule, ask && move(ask.action)].filter((parts) => parts !== undefined);
}

/** @param {Moment} moment */
function sentenceFor({ scene: { name }, lit, ask }) {
  if (name === "hit") return ask ? t("first_lesson.try_mine") : t("first_lesson.frozen");
  if (name === "clear" && !ask) return t("first_lesson.cleared");
  if (!lit) return name === "count" ? t("first_lesson.open") : t("first_lesson.clear");
  const count = lit.mines.length;
  if (name === "count") return t("first_lesson.count", { count });
  if (lit.action === "flag") return t("first_lesson.mine", { count });
  return lit.action === "chord" ? t("first_lesson.chord") : t("first_lesson.safe", { count });
}
