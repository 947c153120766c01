import { letterOf } from "../board/input/keys.js";
import { openDialogs } from "../lib/dom.js";

/**
 * R and F2 ask for a new board: once a press, and not from a dialog or with the browser's Ctrl+R.
 * @param {() => void} restart
 * @returns {() => void} Stops listening.
 */
export function onRestartKey(restart) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "F2" && letterOf(event) !== "r") return;
    if (event.ctrlKey || event.metaKey || event.altKey || openDialogs().length) return;
    event.preventDefault();
    if (!event.repeat) restart();
  }

  window.addEventListener("keydown", onKey);
  return () => window.removeEventListener("keydown", onKey);
}
