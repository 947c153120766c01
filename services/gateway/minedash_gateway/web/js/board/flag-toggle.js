import { h, setAttribute } from "../lib/dom.js";
import { button } from "../ui/controls.js";

/** Outlives the button, so that the choice carries over to the next board. */
let flagMode = false;

export const isFlagMode = () => flagMode;

export function flagToggle() {
  const el = button("Flag with a tap", () => setFlagMode(!flagMode), { icon: "flag" });
  el.classList.add("flag-toggle");
  el.append(h("span", { class: "lamp", "aria-hidden": true }));

  /** @param {boolean} isOn */
  function setFlagMode(isOn) {
    flagMode = isOn;
    setAttribute(el, "aria-pressed", isOn);
  }

  setFlagMode(flagMode);
  return el;
}
