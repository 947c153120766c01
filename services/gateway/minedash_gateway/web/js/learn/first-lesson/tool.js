/** @import {Tool} from "./rules.js" */

/**
 * What the player is playing with: at first a guess, and then whatever they last used.
 * @param {HTMLElement} el
 * @param {() => void} onChange
 * @returns {() => Tool}
 */
export function followTool(el, onChange) {
  /** @type {Tool} */
  let tool = matchMedia("(pointer: coarse)").matches ? "finger" : "mouse";
  if (document.querySelector(":is(a, button):focus-visible")) tool = "keys";

  /** @param {Tool} used */
  function note(used) {
    if (used === tool) return;
    tool = used;
    onChange();
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
    el.addEventListener(type, ({ pointerType }) =>
      note(pointerType === "mouse" ? "mouse" : "finger"),
    );
  el.addEventListener("keydown", () => note("keys"));
  return () => tool;
}
