import { h } from "./dom.js";
import { Problem, report } from "./problems.js";

/**
 * For code that a first visit can do without. It is gone if the server has been upgraded since the
 * page was loaded, and the player is then told to reload.
 * @template Module
 * @param {Promise<Module>} importing
 * @returns {Promise<Module | null>}
 */
export function onDemand(importing) {
  return importing.catch(() => {
    report(new Problem("not_loaded"));
    return null;
  });
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Holds a module back until its style sheets are in the page, after the page's own.
 * @template Module
 * @param {Promise<Module>} importing
 * @param {string[]} names Files in `css/`.
 */
export async function withStyles(importing, ...names) {
  const [module] = await Promise.all([importing, ...names.map(linked)]);
  return module;
}

/** @param {string} name */
function linked(name) {
  const href = new URL(`../../css/${name}`, import.meta.url).href;
  const loading =
    sheets.get(name) ??
    new Promise((onload, onerror) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    });
  sheets.set(name, loading);
  return loading;
}
