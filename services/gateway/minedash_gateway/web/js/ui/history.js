/**
 * The browser's history. Each open dialog has an entry, so that Back closes it and leaves the
 * screen alone. Taking those entries off again is asynchronous, so a change of address waits.
 */

import { openDialogs } from "../lib/dom.js";

const dialogsInState = () => history.state?.dialogs ?? 0;

/** How many of the entries up to the current one stand for dialogs. */
let dialogEntries = dialogsInState();
let address = location.href;
let isGoingBack = false;
/** @type {(() => void)[]} */
const waiting = [];
let onNavigation = () => {};

/** @param {() => void} listener For when Back or Forward leads to another screen. */
export function onBackOrForward(listener) {
  onNavigation = listener;
}

/** @param {() => void} change Calls `pushState` or `replaceState`. */
export function changeHistory(change) {
  waiting.push(change);
  matchHistoryToDialogs();
}

export function matchHistoryToDialogs() {
  if (isGoingBack) return;
  const wanted = openDialogs().length;
  const surplus = dialogEntries - (waiting.length ? 0 : wanted);
  if (surplus > 0) {
    isGoingBack = true;
    return history.go(-surplus);
  }
  for (const change of waiting.splice(0)) change();
  while (dialogEntries < wanted) history.pushState({ dialogs: ++dialogEntries }, "");
  address = location.href;
}

window.addEventListener("popstate", () => {
  const isPlayers = !isGoingBack;
  const isAmongDialogs = location.href === address && dialogEntries + dialogsInState() > 0;
  isGoingBack = false;
  dialogEntries = dialogsInState();
  if (isPlayers) for (const dialog of openDialogs().slice(dialogEntries)) dialog.close();
  matchHistoryToDialogs();
  if (isPlayers && !isAmongDialogs) onNavigation();
});

// A reload closes the dialogs, but not their entries.
matchHistoryToDialogs();
