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
