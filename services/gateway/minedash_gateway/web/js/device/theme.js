/** Applies the chosen theme, by overruling the media query of whatever has a `data-theme`. */

import { setAttribute } from "../lib/dom.js";
import { settings } from "./choices.js";

function apply() {
  const chosen = settings.state.theme;
  for (const el of document.head.querySelectorAll("[data-theme]")) {
    const theme = el.getAttribute("data-theme");
    const ifChosen = theme === chosen ? "all" : "not all";
    setAttribute(el, "media", chosen === "system" ? `(prefers-color-scheme: ${theme})` : ifChosen);
  }
}

settings.subscribe(apply);
apply();
