import { isFlagMode, isSwapped, settings } from "../device/choices.js";
import { h, setAttribute } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "../ui/controls.js";

/** With tap and hold swapped there is nothing to toggle, so a reminder takes its place. */
export function flagToggle() {
  const flip = () => settings.change({ flag_mode: !isFlagMode() });
  const toggle = button(t("board.flag_mode"), flip, { icon: "flag" });
  toggle.classList.add("flag-toggle");
  toggle.append(h("span", { class: "lamp", "aria-hidden": true }));
  const reminder = h("p", { class: "muted" }, t("board.swapped"));
  const el = h("div", { class: "flag-mode" }, toggle, reminder);

  function draw() {
    toggle.hidden = isSwapped();
    reminder.hidden = !toggle.hidden;
    setAttribute(toggle, "aria-pressed", isFlagMode());
  }

  const unsubscribe = settings.subscribe(() => (el.isConnected ? draw() : unsubscribe()));
  draw();
  return el;
}
