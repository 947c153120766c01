/** What the big screen's views have in common: the header, and how to join. */

import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { publicUrl, qrUrl } from "../net/links.js";
import { logo, loopbackWarning } from "../ui/controls.js";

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
 * @param {Child} subtitle
 * @param {Child} middle
 * @param {Child} right
 */
export function header(subtitle, middle, right) {
  return h("header", {}, h("div", {}, logo(), subtitle), middle, right);
}

/**
 * Gives a box the largest type at which its content fits, now and whenever it is resized.
 * @param {HTMLElement} box
 * @param {number} largestRem
 * @returns {() => void} To call when the content changes.
 */
export function shrinkToFit(box, largestRem) {
  /** @param {Element} row */
  const isClipped = (row) => row.scrollWidth > row.clientWidth;
  function fit() {
    const rows = [...box.querySelectorAll("li, .who")];
    for (let rem = largestRem; rem > 0.7; rem *= 0.95) {
      box.style.setProperty("font-size", `${rem}rem`);
      if (box.scrollHeight <= box.clientHeight && !rows.some(isClipped)) break;
    }
  }
  window.addEventListener("resize", function onResize() {
    if (box.isConnected) fit();
    else window.removeEventListener("resize", onResize);
  });
  return fit;
}
