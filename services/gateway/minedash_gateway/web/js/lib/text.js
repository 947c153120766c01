/** All that a player reads or hears. The gateway puts the catalogue, from `locales/`, in the page. */

import { Catalogue } from "./catalogue.js";
import { h } from "./dom.js";

/** @import {Params, Part} from "./catalogue.js" */

const page = JSON.parse(document.getElementById("catalogue")?.textContent ?? "");

/** For `Intl`. In every language, the digits are those that the board has. */
export const LOCALE = String(
  new Intl.Locale(document.documentElement.lang, { numberingSystem: "latn" }),
);

/** @type {Record<string, string>} What each language calls itself, by its code. */
export const LANGUAGES = page.languages;

const catalogue = new Catalogue(LOCALE, page.texts, new Catalogue("en-GB", page.fallback));

/**
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params) {
  return tParts(key, params)
    .map((part) => (part instanceof Node ? part.textContent : part))
    .join("");
}

/**
 * For a text with elements among its parameters, such as a name.
 * @param {string} key
 * @param {Params} [params]
 */
export function tParts(key, params) {
  return catalogue.parts(key, params);
}

/**
 * Styles a text's words apart from its elements, in whatever order the language has them.
 * @param {Part[]} parts
 * @param {"span" | "small"} tag
 * @param {string} [className]
 */
export function wrapWords(parts, tag, className) {
  return parts.map((part) => (part instanceof Node ? part : h(tag, { class: className }, part)));
}
