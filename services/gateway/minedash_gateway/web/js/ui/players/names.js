/** The one way to show a player's name: as text, in its own direction, and as it was typed. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** Names that share no more of their start than this can be told apart in any space. */
const ALWAYS_SHOWN = 2;
/** Cutting inside a word would break joined scripts, so only a long shared start is worth it. */
const LONG_WORD = 6;

const MOST_LISTED = 4;

/** The server's own bots, which it names in English. */
export const BOT_NAME = /^Bot · (easy|medium|hard|Ace|Kit|Zip)(?=( \d+)?$)/;

const segmenter = new Intl.Segmenter();

/**
 * For an attribute. A bot's name is in the reader's language, and a person's is left alone.
 * @param {string} name
 */
export function plainName(name) {
  return name.replace(BOT_NAME, (_, bot) => t(`players.bots.${bot.toLowerCase()}`));
}

/**
 * For a sentence.
 * @param {string} name
 */
export function nameText(name) {
  return h("bdi", { translate: "no" }, plainName(name));
}

/**
 * For a list in a sentence. A long one ends in "5 more".
 * @param {string[]} names
 */
export function nameList(names) {
  if (names.length <= MOST_LISTED) return names.map(nameText);
  const shown = names.slice(0, MOST_LISTED - 1).map(nameText);
  return [...shown, t("match.more", { count: names.length - shown.length })];
}

/**
 * For an element of class `name`. If space is short, it gives up first what the name has in common
 * with the others: "Chris… Rowe" and "Chris… Reid".
 * @param {string} name
 * @param {{name: string}[]} everyone
 */
export function nameLabel(name, everyone) {
  const parts = splitWhereUnique(
    plainName(name),
    everyone.map((other) => plainName(other.name)),
  ).map((part) => h("span", { class: part.length > ALWAYS_SHOWN + 1 ? "long" : null }, part));
  return h("bdi", { class: "name-label", translate: "no" }, ...parts);
}

/**
 * Each part but the first begins where the name departs from some other that starts like it.
 * @param {string} name
 * @param {string[]} others
 */
export function splitWhereUnique(name, others) {
  const cuts = [...new Set([0, ...others.map((other) => cutBefore(name, other))])];
  return cuts.sort((a, b) => a - b).map((cut, at) => name.slice(cut, cuts[at + 1]));
}

/** @param {string} name */
export function initial(name) {
  return segmenter.segment(name).containing(0)?.segment.toUpperCase() ?? "";
}

/**
 * @param {string} name
 * @param {string} other
 */
function cutBefore(name, other) {
  let shared = 0;
  while (shared < name.length && name[shared] === other[shared]) shared++;
  if (shared <= ALWAYS_SHOWN || shared === name.length) return 0;
  const wordStart = name.lastIndexOf(" ", shared) + 1;
  if (shared - wordStart <= LONG_WORD) return wordStart;
  return segmenter.segment(name).containing(shared)?.index ?? 0;
}
