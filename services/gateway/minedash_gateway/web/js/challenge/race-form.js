import { settings } from "../device/choices.js";
import { rememberSeat } from "../device/seats.js";
import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { Session } from "../net/session.js";
import { animalPicker } from "../ui/animal-picker.js";
import { reportLink } from "../ui/link-banner.js";
import { problemText } from "../ui/problems.js";

/**
 * Takes a seat in a new room with the shared race's ghosts, and hands it to the main page.
 * @param {string} share
 */
export function raceForm(share) {
  const nameField = h("input", {
    class: "field",
    value: settings.state.name,
    dir: "auto",
    placeholder: t("challenge.name_placeholder"),
    "aria-label": t("common.your_name"),
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  const picker = animalPicker(settings.state.animal, nameField, (animal) =>
    settings.change({ animal }),
  );
  const start = h("button", { class: "button primary" }, t("challenge.race"));
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const name = nameField.value.trim() || null;
    const session = new Session({ type: "challenge", share, name, animal: picker.chosen() });
    start.disabled = true;
    setContent(problem, "");
    const stopReporting = reportLink(session);
    session.subscribe(({ welcome, link, refusal }) => {
      if (!welcome && link !== "closed") return;
      session.close();
      stopReporting();
      start.disabled = Boolean(welcome);
      if (!welcome) return setContent(problem, refusal && problemText(refusal));
      rememberSeat(welcome);
      if (name) settings.change({ name });
      location.assign(appUrl(`r/${welcome.code}`));
    });
  }

  // Going back may bring this page out of the browser's cache, just as it was left.
  window.addEventListener("pageshow", () => {
    start.disabled = false;
  });
  return h("form", { class: "stack", onsubmit: submit }, nameField, picker.el, problem, start);
}
