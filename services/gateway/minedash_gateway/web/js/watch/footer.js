/** The foot of every view: the remote's two buttons, the view's line of news, and the cheers. */

import { CONTROLS, h, openDialogs } from "../lib/dom.js";
import { languageButton } from "../ui/settings/language-dialog.js";
import { shrinkToFit } from "./frame.js";
import { soundSwitch } from "./sound.js";

const language = languageButton();
language.lastElementChild?.classList.add("visually-hidden");
const buttons = h("div", { class: "tv-buttons" }, soundSwitch, language);

/**
 * @param {HTMLElement} line Has whatever room the cheers leave it.
 * @param {HTMLElement} cheers
 */
export function footer(line, cheers) {
  const el = h("footer", {}, buttons, line, cheers);
  line.classList.add("tv-line");
  new MutationObserver(shrinkToFit(line, 2)).observe(el, { childList: true, subtree: true });
  return el;
}

// A remote has no Tab key. OK works the sound from anywhere, and any arrow goes between the buttons.
window.addEventListener("keydown", (event) => {
  const { key, repeat, target } = event;
  const control = target instanceof Element && target.closest(CONTROLS);
  if (!buttons.isConnected || openDialogs().length || (control && !buttons.contains(control)))
    return;
  if (key.startsWith("Arrow")) {
    (control === soundSwitch ? language : soundSwitch).focus({ preventScroll: true });
  } else if (key === "Enter" && control !== language) {
    event.preventDefault();
    soundSwitch.focus({ preventScroll: true });
    if (!repeat) soundSwitch.click();
  }
});
