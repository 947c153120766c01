/** Beside the lesson's board: its one sentence, the rule as a picture, and the gesture. */

import { placeName } from "../../board/square.js";
import { h, setAttribute, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { announce } from "../../ui/toast.js";
import { countPicture, flagPicture, freezePicture, gesturePicture } from "./pictures.js";

/** @import {Ask, Gesture} from "./rules.js" */
/** @import {Scene} from "./scenes.js" */

/**
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {string} cells
 * @property {Ask} [lit] What is being explained.
 * @property {Ask} [ask] What is wanted, until the scene is over.
 * @property {Gesture} [gesture] How it is done, unless the player is left to work it out.
 */

export function createPanel() {
  const sentence = h("p", { class: "lesson-sentence", role: "status" });
  const [rule, how] = [h("p"), h("p")];
  const pictures = h("div", { class: "lesson-pictures", "aria-hidden": true }, rule, how);

  /** @param {Moment} moment */
  function update(moment) {
    const { scene, cells, lit, ask, gesture } = moment;
    setContent(sentence, sentenceFor(moment));
    if (scene.name === "hit") setContent(rule, ...freezePicture());
    else setContent(rule, ...(lit ? countPicture(lit.mines.map((mine) => cells[mine])) : []));
    setAttribute(how, "data-gesture", gesture);
    if (!gesture) return setContent(how);
    const picture = ask?.action === "flag" ? flagPicture(gesture) : [gesturePicture(gesture)];
    setContent(how, ...picture, h("b", {}, gestureName(gesture)));
  }

  return { sentence, pictures, update };
}

/**
 * Tells a screen reader what the light and the pointer show.
 * @param {Moment} moment
 */
export function announceAsk({ scene, ask, gesture }) {
  if (!ask || !gesture) return;
  const [place, number] = [ask.targets[0], ask.number].map((cell) => placeName(cell, scene.width));
  if (place !== number) announce(t("first_lesson.look", { place: number }));
  announce(t("first_lesson.ask", { place, gesture: gestureName(gesture) }));
}

/** @param {Gesture} gesture */
function gestureName(gesture) {
  return t(`first_lesson.gestures.${gesture}`);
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
