import { HOLD_RANGE_MS, settings, THEMES } from "../../device/choices.js";
import { h, setContent } from "../../lib/dom.js";
import { report } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { choice, choiceGroup, iconButton, toggle } from "../controls.js";
import { openDialog } from "../dialog.js";
import { languageButton } from "./language-dialog.js";
import { nameForm } from "./name-form.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Session} from "../../net/session.js" */

/** @param {Session} [session] Of a room, in which the name is to change as well. */
export function settingsButton(session) {
  return iconButton("settings", t("settings.title"), () => openSettings({ session }));
}

/** @param {{session?: Session, title?: string, first?: Child[], last?: Child[]}} [extras] */
export function openSettings({ session, title = t("settings.title"), first = [], last = [] } = {}) {
  const name = nameForm(session);
  const dialog = openDialog(
    title,
    ...first,
    languageButton(name.saveIfEdited),
    h("div", { class: "stack" }, h("h3", { class: "caption" }, t("common.your_name")), name.el),
    choiceGroup(t("settings.theme"), h("div", { class: "button-row" }, ...THEMES.map(themeChoice))),
    setting("sound", t("settings.sound"), t("settings.sound_note")),
    setting("question_marks", t("settings.question_marks"), t("settings.question_marks_note")),
    setting("swap_tap_and_hold", t("settings.swap"), t("settings.swap_note")),
    holdTime(),
    ...last,
  );
  // Nothing else here needs saving, so few would think to save the name.
  dialog.addEventListener("close", () => name.saveIfEdited().catch(report));
  return dialog;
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
  const label = h("b", {}, t(`settings.themes.${theme}`));
  const { el, input } = choice("theme", () => settings.change({ theme }), label);
  input.checked = settings.state.theme === theme;
  return el;
}

function holdTime() {
  const { hold_ms } = settings.state;
  const slider = h("input", { type: "range", ...HOLD_RANGE_MS, step: 50, value: hold_ms });
  const shown = h(
    "span",
    { class: "muted", "aria-hidden": true },
    t("units.milliseconds", { ms: hold_ms }),
  );
  slider.addEventListener("input", () => {
    settings.change({ hold_ms: slider.valueAsNumber });
    setContent(shown, t("units.milliseconds", { ms: slider.valueAsNumber }));
  });
  const label = h(
    "span",
    { class: "row" },
    h("b", { class: "grow" }, t("settings.hold_time")),
    shown,
  );
  return h("label", {}, label, slider);
}
