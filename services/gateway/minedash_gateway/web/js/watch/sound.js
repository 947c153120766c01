/** The big screen is silent until someone in the room turns its sound on. */

import { SOUNDS, synthesise } from "../device/sounds.js";
import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @import {Sound} from "../device/sounds.js" */

/** @satisfies {Record<string, Sound>} */
// biome-ignore format: a table
const SHOW_SOUNDS = {
  ...SOUNDS,
  lead: { wave: "triangle", volume: 0.2, notes: [[392, 587, 0.12], [784, 784, 0.3]] },
  closing: { wave: "triangle", volume: 0.22, notes: [[1047, 1047, 0.2], [784, 784, 0.2], [1047, 1047, 0.2], [784, 784, 0.5]] },
  podium: { wave: "triangle", volume: 0.25, notes: [[523, 523, 0.15], [523, 523, 0.15], [523, 523, 0.15], [698, 698, 0.45], [880, 880, 0.2], [784, 784, 0.2], [1047, 1047, 1.1]] },
  beaten: { wave: "triangle", volume: 0.22, notes: [[392, 392, 0.3], [370, 370, 0.3], [349, 311, 0.9]] },
};

/** @typedef {keyof typeof SHOW_SOUNDS} SoundName */

/** @type {AudioContext | null} There is one only while the sound is on. */
let audio = null;

const label = h("span", {}, t("tv.sound_on"));
export const soundSwitch = h(
  "button",
  { type: "button", class: "button quiet", onclick: toggle },
  h("kbd", { "aria-hidden": true }, t("tv.ok_key")),
  label,
);

/** @param {SoundName} name */
export function play(name) {
  // A context that is not running would save its sounds up, and play them all at once.
  if (audio?.state === "running") synthesise(audio, SHOW_SOUNDS[name]);
}

function toggle() {
  audio?.close();
  audio = audio ? null : new AudioContext();
  // The chime says that it works, and gives something to set the volume by.
  if (audio) synthesise(audio, SOUNDS.thaw);
  setContent(label, audio ? t("tv.sound_off") : t("tv.sound_on"));
}
