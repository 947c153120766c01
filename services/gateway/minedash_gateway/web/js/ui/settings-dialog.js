import { changeSettings, getSettings, HOLD_RANGE_MS } from "../device/settings.js";
import { h } from "../lib/dom.js";
import { toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

export function openSettings() {
  const settings = getSettings();
  const sound = toggle("Sound", "Taps, hits and countdowns", (on) => changeSettings({ sound: on }));
  sound.input.checked = settings.sound;

  const hold = h("input", { type: "range", ...HOLD_RANGE_MS, step: 50, value: settings.hold_ms });
  const shown = h("span", { class: "muted", "aria-hidden": true }, `${settings.hold_ms} ms`);
  hold.addEventListener("input", () => {
    changeSettings({ hold_ms: hold.valueAsNumber });
    shown.textContent = `${hold.value} ms`;
  });
  const holdLabel = h(
    "span",
    { class: "row" },
    h("b", { class: "grow" }, "Hold time to flag"),
    shown,
  );

  openDialog("Settings", sound.el, h("label", {}, holdLabel, hold));
}
