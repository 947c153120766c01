/** What the big screen's views have in common: the header, and how to join. */

import { h, setContent } from "../lib/dom.js";
import { describeRace, joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { publicUrl, qrUrl } from "../net/links.js";
import { loopbackWarning } from "../ui/controls.js";
import { formatName } from "../ui/match/words.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {RoomView} from "../protocol/types.js" */

/** @param {string} code */
export function joinPanel(code) {
  const caption = h("p", { class: "caption" });
  const address = h("p", { class: "address" });
  const qr = h("div", { class: "tv-qr" });
  const text = h("div", {}, caption, h("p", { class: "tv-code", translate: "no" }, code), address);
  publicUrl(`r/${code}`).then((url) => {
    qr.append(h("img", { src: qrUrl(url), alt: t("invite.qr") }));
    const home = new URL("..", url).href.replace(/^https?:\/\/|\/$/g, "");
    setContent(address, h("span", { translate: "no" }, home), loopbackWarning(url));
  });

  /** @param {RoomView} room */
  function update({ locked }) {
    setContent(caption, locked ? t("tv.locked") : t("tv.join"));
    qr.classList.toggle("locked", locked);
  }

  return { el: h("div", { class: "join" }, text, qr), update };
}

/**
 * @param {Child[]} left
 * @param {Child} middle
 * @param {Child} right
 */
export function header(left, middle, right) {
  return h("header", {}, h("div", {}, ...left), middle, right);
}

/**
 * "Race 3 of 5", which in a match takes the logo's place, and then the race's rules.
 * @param {RoomView} room
 * @param {string} title
 * @returns {Child[]}
 */
export function raceSubtitle({ match, race }, title) {
  const rules = race && describeRace(race);
  if (!match) return [joinFacts(title, rules)];
  const format = match.format === "knockout" && formatName(match.format);
  return [h("b", {}, title), " ", joinFacts(format, rules)];
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
export function section(title, content) {
  return h("section", {}, h("h2", { class: "caption" }, title), content);
}

/**
 * Gives a box the largest type at which its content fits.
 * @param {HTMLElement} box
 * @param {number} largestRem
 */
export function fitType(box, largestRem) {
  const rows = [...box.querySelectorAll("li, .who")];
  /** @param {Element} row */
  const isClipped = (row) => row.scrollWidth > row.clientWidth;
  for (let rem = largestRem; rem > 0.63; rem *= 0.95) {
    box.style.setProperty("font-size", `${rem}rem`);
    if (box.scrollHeight <= box.clientHeight && !rows.some(isClipped)) break;
  }
}

/**
 * Fits a box's type whenever the window is resized.
 * @param {HTMLElement} box
 * @param {number} largestRem
 * @returns {() => void} To call when the content changes.
 */
export function shrinkToFit(box, largestRem) {
  const fit = () => fitType(box, largestRem);
  window.addEventListener("resize", function onResize() {
    if (box.isConnected) fit();
    else window.removeEventListener("resize", onResize);
  });
  return fit;
}
