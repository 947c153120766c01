/** What a player hears and feels. */

import { settings } from "./choices.js";
import { SOUNDS, synthesise } from "./sounds.js";

/** @type {AudioContext | null} */
let audio = null;
let hasInteracted = false;

// Browsers allow sound and vibration only once the player has touched the page.
for (const type of ["pointerup", "keydown"]) {
  window.addEventListener(type, unlock, true);
}

/** @param {Event} event */
function unlock(event) {
  if (!event.isTrusted) return;
  hasInteracted = true;
  prepare();
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** This takes several frames, so a silent countdown does it rather than a guest's first tap. */
function prepare() {
  if (settings.state.sound && window.AudioContext) audio ??= new AudioContext();
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  prepare();
  if (audio?.state === "running" && settings.state.sound) synthesise(audio, SOUNDS[name]);
}

export function playHit() {
  playSound("hit");
  buzz([60, 40, 120]);
}

/** @param {number | number[]} patternMs */
export function buzz(patternMs) {
  if (navigator.userActivation?.hasBeenActive ?? hasInteracted) navigator.vibrate?.(patternMs);
}
