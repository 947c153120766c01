/** Small parts that every page uses. */

import { h } from "../lib/dom.js";
import { t, tParts } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { isLoopback } from "../net/links.js";
import { icon } from "./icons.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {IconName} from "./icons.js" */

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {{kind?: "primary" | "quiet" | "danger", icon?: IconName}} [look]
 */
export function button(label, onclick, look = {}) {
  const props = { type: "button", class: `button ${look.kind ?? ""}`, onclick: () => onclick() };
  return h("button", props, look.icon && icon(look.icon), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const props = { type: "button", class: "icon-button", "aria-label": label, title: label };
  return h("button", { ...props, onclick: () => onclick() }, icon(name));
}

/**
 * @param {string} label
 * @param {string} note
 * @param {(isOn: boolean) => void} onChange
 */
export function toggle(label, note, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", class: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  const text = h("span", { class: "grow" }, h("b", {}, label), " ", h("small", {}, note));
  return { el: h("label", { class: "row" }, text, input), input };
}

/**
 * A radio button drawn as a card.
 * @param {string} group
 * @param {() => void} onChoose
 * @param {Child[]} content
 */
export function choice(group, onChoose, ...content) {
  const input = h("input", { type: "radio", name: group, onchange: () => onChoose() });
  const face = h("span", {}, ...content);
  return { el: h("label", { class: "choice" }, input, face), input, face };
}

/**
 * A row that opens to show more, and brings that into view.
 * @param {Child[]} label
 * @param {Child[]} content
 */
export function disclosure(label, ...content) {
  const summary = h(
    "summary",
    { class: "row" },
    h("span", { class: "grow" }, ...label),
    icon("next"),
  );
  const el = h("details", {}, summary, ...content);
  // Opened and scrolled in one go, so that the tap guard sees what ends up under the finger.
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    el.open = !el.open;
    if (el.open) el.scrollIntoView({ block: "nearest" });
  });
  return el;
}

/**
 * @param {string} legend
 * @param {HTMLElement} choices
 */
export function choiceGroup(legend, choices) {
  return h("fieldset", {}, h("legend", { class: "caption" }, legend), choices);
}

/**
 * The way back to a game.
 * @param {() => void} accept
 * @param {Child[]} label
 */
export function offerButton(accept, ...label) {
  const props = { type: "button", class: "button quiet offer", onclick: () => accept() };
  return h("button", props, icon("play"), h("span", {}, ...label));
}

/**
 * Null if the link is one that other devices can open.
 * @param {string} url
 */
export function loopbackWarning(url) {
  if (!isLoopback(url)) return null;
  const host = h("b", { translate: "no" }, new URL(url).hostname);
  const setting = h("b", { translate: "no" }, "MINEDASH_PUBLIC_URL");
  return h("span", { class: "warning" }, ...tParts("invite.loopback", { host, setting }));
}

export function logo() {
  const props = { class: "logo", role: "img", "aria-label": t("common.app_name"), translate: "no" };
  return h("span", props, "MINE", h("span", {}, "DASH"));
}

/** The arrow at the start of a page's top bar. */
export function backHome() {
  const props = { class: "icon-button", href: appUrl(""), "aria-label": t("common.home") };
  return h("a", props, icon("back"));
}

export function homeLink() {
  return h("a", { class: "home-link", href: appUrl("") }, logo());
}
