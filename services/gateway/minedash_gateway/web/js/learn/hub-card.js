import { h } from "../lib/dom.js";
import { icon } from "../ui/icons.js";

/** @import {IconName} from "../ui/icons.js" */

/**
 * @param {object} card
 * @param {IconName} card.icon
 * @param {string} card.title
 * @param {string} card.detail
 * @param {() => void} card.onOpen
 * @param {boolean} [card.isNext] It is the one thing that the hub suggests.
 */
export function hubCard({ icon: name, title, detail, onOpen, isNext }) {
  return h(
    "button",
    {
      type: "button",
      class: `button hub-card ${isNext ? "primary" : "quiet"}`,
      onclick: () => onOpen(),
    },
    icon(name),
    h("span", { class: "grow" }, h("b", {}, title), " ", h("small", {}, detail)),
    icon("next"),
  );
}
