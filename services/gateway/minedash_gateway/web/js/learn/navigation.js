/** Whatever the hub leads to shares one history entry, so that Back always returns to the hub. */

import { appUrl } from "../net/api.js";
import { changeHistory, onBackOrForward } from "../ui/history.js";
import { show } from "../ui/stage.js";

/** @import {Screen} from "../ui/stage.js" */

const BEYOND_HUB = "beyond-hub";

let route = () => {};
let isGoingBack = false;

/** @param {() => void} showScreenOfAddress */
export function startRouting(showScreenOfAddress) {
  route = () => {
    isGoingBack = false;
    showScreenOfAddress();
  };
  onBackOrForward(route);
  route();
  // After a reload of a screen that has no address, Back would only show the hub again.
  if (history.state === BEYOND_HUB && !location.hash) backToHub();
}

/**
 * @template {Screen} S
 * @param {S} screen
 * @param {string} [anchor] What a reload opens, if not the hub.
 */
export function showBeyondHub(screen, anchor) {
  const address = appUrl(anchor ? `learn#${anchor}` : "learn");
  changeHistory(() => {
    // A link straight to a lesson has no hub behind it.
    if (history.state || location.hash) history.replaceState(history.state, "", address);
    else history.pushState(BEYOND_HUB, "", address);
  });
  return show(screen);
}

export function backToHub() {
  if (isGoingBack) return;
  isGoingBack = true;
  changeHistory(() => {
    if (history.state === BEYOND_HUB) return history.back();
    history.replaceState(null, "", appUrl("learn"));
    queueMicrotask(route);
  });
}
