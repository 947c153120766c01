import { settings } from "../device/choices.js";
import { deviceKey, setShowsName, showsName } from "../device/daily.js";
import { rememberSeat } from "../device/resume/seats.js";
import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { Session } from "../net/session.js";
import { toggle } from "../ui/controls.js";
import { reportLink } from "../ui/link-banner.js";
import { withAnimalNames } from "../ui/players/animal-names.js";
import { problemText } from "../ui/problems.js";
import { animalPicker } from "../ui/settings/animal-picker.js";

/** @import {Challengers} from "./table.js" */

/**
 * Takes a seat in a new room with the shared race's ghosts, and hands it to the main page.
 * @param {string} share
 * @param {Challengers} challengers
 */
export function raceForm(share, challengers) {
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
  // A link is among friends, so a yes here says nothing about the day's table. A first no holds there.
  const listing = toggle(t("challenge.list_name"), t("challenge.list_name_note"), () => {});
  listing.input.checked = showsName() !== false;
  const repeat = h("p", { class: "muted" }, t("challenge.repeat"));

  function draw() {
    const { has_table, rows } = challengers.state;
    repeat.hidden = !rows.some(({ own }) => own);
    listing.el.hidden = !has_table || !repeat.hidden;
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const name = nameField.value.trim() || null;
    const show_name = listing.input.checked && !listing.el.hidden;
    if (!listing.input.checked && showsName() === null) setShowsName(false);
    const player = { name, animal: picker.chosen(), key: deviceKey(), show_name };
    const session = new Session(withAnimalNames({ type: "challenge", share, ...player }));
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
  challengers.subscribe(draw);
  draw();
  const parts = [nameField, picker.el, listing.el, repeat, problem, start];
  return h("form", { class: "stack", onsubmit: submit }, ...parts);
}
