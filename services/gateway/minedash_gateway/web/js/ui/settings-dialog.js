import { HOLD_RANGE_MS, settings, THEMES } from "../device/choices.js";
import { h, setContent } from "../lib/dom.js";
import { capitalise } from "../lib/format.js";
import { report } from "../lib/problems.js";
import { choice, choiceGroup, iconButton, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { nameForm } from "./name-form.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "../net/session.js" */

/** @param {Session} [session] Of a room, in which the name is to change as well. */
export function settingsButton(session) {
  return iconButton("settings", "Settings", () => openSettings({ session }));
}

/** @param {{session?: Session, title?: string, first?: Child[], last?: Child[]}} [extras] */
export function openSettings({ session, title = "Settings", first = [], last = [] } = {}) {
  const name = nameForm(session);
  const dialog = openDialog(
    title,
    ...first,
    h("div", { class: "stack" }, h("h3", { class: "caption" }, "Your name"), name.el),
    choiceGroup("Theme", h("div", { class: "button-row" }, ...THEMES.map(themeChoice))),
    setting("sound", "Sound", "Taps, hits and countdowns"),
    setting("question_marks", "Question marks", "In classic, a second mark after the flag"),
    setting("swap_tap_and_hold", "Swap tap and hold", "By touch, a tap flags and a hold uncovers"),
    holdTime(),
    ...last,
  );
  // Nothing else here needs saving, so few would think to save the name.
  dialog.addEventListener("close", () => name.saveIfEdited().catch(report));
}

/**
 * @param {"sound" | "question_marks" | "swap_tap_and_hold"} key
 * @param {string} label
 * @param {string} note
 */
function setting(key, label, note) {
  const { el, input } = toggle(label, note, (isOn) => settings.change({ [key]: isOn }));
  input.checked = settings.state[key];
  return el;
}

/** @param {typeof THEMES[number]} theme */
function themeChoice(theme) {
  const label = h("b", {}, capitalise(theme));
  const { el, input } = choice("theme", () => settings.change({ theme }), label);
  input.checked = settings.state.theme === theme;
  return el;
}

function holdTime() {
  const { hold_ms } = settings.state;
  const slider = h("input", { type: "range", ...HOLD_RANGE_MS, step: 50, value: hold_ms });
  const shown = h("span", { class: "muted", "aria-hidden": true }, `${hold_ms} ms`);
  slider.addEventListener("input", () => {
    settings.change({ hold_ms: slider.valueAsNumber });
    setContent(shown, `${slider.value} ms`);
  });
  const label = h("span", { class: "row" }, h("b", { class: "grow" }, "Hold time"), shown);
  return h("label", {}, label, slider);
}
