/** The list of languages, for a finger, a keyboard or a TV's remote. */

import { chooseLanguage, chosenLanguage, loadedWith } from "../../device/language.js";
import { h } from "../../lib/dom.js";
import { report } from "../../lib/problems.js";
import { LANGUAGES, t } from "../../lib/text.js";
import { button } from "../controls.js";
import { openDialog } from "../dialog.js";

/**
 * Its globe can be found by someone who cannot read its words.
 * @param {() => Promise<unknown>} [beforeReload]
 */
export function languageButton(beforeReload = async () => {}) {
  const open = () => openLanguages(beforeReload);
  const el = button("", open, { kind: "quiet", icon: "globe" });
  el.append(h("span", {}, t("settings.language")));
  return el;
}

/** @param {() => Promise<unknown>} beforeReload */
function openLanguages(beforeReload) {
  const chosen = loadedWith in LANGUAGES ? loadedWith : "";
  const codes = ["", ...Object.keys(LANGUAGES)];
  const buttons = codes.map((code) => {
    const choose = () =>
      code === chosen && code === chosenLanguage()
        ? dialog.close()
        : beforeReload()
            .then(() => chooseLanguage(code))
            .catch(report);
    const props = { type: "button", class: "button", "aria-pressed": code === chosen };
    const name = code
      ? h("bdi", { lang: code, translate: "no" }, LANGUAGES[code])
      : t("settings.language_automatic");
    return h("button", { ...props, onclick: choose }, name);
  });
  const dialog = openDialog(t("settings.language"), h("div", { class: "languages" }, ...buttons));
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons[(at + step + buttons.length) % buttons.length].focus();
  });
  buttons[codes.indexOf(chosen)].focus();
}
