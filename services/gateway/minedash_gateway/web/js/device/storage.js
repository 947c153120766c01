/**
 * What the device keeps, each item as `{version, data}`.
 *
 * Storage trouble is told to the player once and never stops play: the value then lives in memory.
 * An older item is upgraded as it is read. One that a newer page stored, to judge by its version or
 * by what is in it, is neither read nor overwritten.
 */

import { Problem, report } from "../lib/problems.js";

/** @type {Set<string>} */
const told = new Set();

/** @param {Problem} problem */
export function tellOnce(problem) {
  const same = JSON.stringify([problem.key, problem.params]);
  if (!told.has(same)) report(problem);
  told.add(same);
}

/**
 * @param {any} data
 * @param {string[]} known
 */
export function hasUnknownField(data, known) {
  return data.constructor === Object && Object.keys(data).some((field) => !known.includes(field));
}

/** @param {string} key Of an item in `localStorage`, whatever its version. */
export function isStored(key) {
  try {
    return localStorage.getItem(`minedash.${key}`) !== null;
  } catch {
    return false;
  }
}

/** Firefox puts the question to the player, so this is for when no game is on. */
export function askToKeepStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

/** @typedef {Record<number, (data: any) => unknown>} Upgrades From each older version to the next. */

/**
 * @template Data
 * @param {object} format
 * @param {string} format.key
 * @param {number} format.version
 * @param {Upgrades} [format.upgrades]
 * @param {string} format.noun Picks the sentences about it in the catalogue: "best_times".
 * @param {(data: any) => boolean} format.isValid
 * @param {(data: any) => boolean} [format.holdsUnknown] Whether it has a field or a value that this
 *   page would lose. Without this, whoever writes must keep what they do not know.
 * @param {Data} format.empty
 * @param {"localStorage" | "sessionStorage"} [format.area]
 */
export function storedItem({
  key,
  version,
  upgrades = {},
  noun,
  isValid,
  holdsUnknown = () => false,
  empty,
  area = "localStorage",
}) {
  const name = `minedash.${key}`;
  /** @type {{data: Data} | null} */
  let unstored = null;

  /** @returns {{data: Data, isNewer?: boolean}} */
  function load() {
    let text = null;
    try {
      text = window[area].getItem(name);
      if (text === null) return { data: empty };
      const item = JSON.parse(text);
      while (item.version < version) item.data = upgrades[item.version++](item.data);
      if (item.version > version || (item.version === version && holdsUnknown(item.data))) {
        tellOnce(new Problem("storage_newer", { context: noun }));
        return { data: empty, isNewer: true };
      }
      if (item.version === version && isValid(item.data)) return { data: item.data };
    } catch {
      if (text === null) return { data: empty }; // Blocked: said when something is to be kept.
    }
    tellOnce(new Problem("storage_damaged", { context: noun }));
    window[area].removeItem(name);
    return { data: empty };
  }

  /** @param {Data} data */
  function write(data) {
    unstored = { data };
    if (load().isNewer) return;
    try {
      if (data === empty) window[area].removeItem(name);
      else window[area].setItem(name, JSON.stringify({ version, data }));
      unstored = null;
    } catch {
      tellOnce(new Problem("storage_refused"));
    }
  }

  return { read: () => (unstored ?? load()).data, write, clear: () => write(empty) };
}
