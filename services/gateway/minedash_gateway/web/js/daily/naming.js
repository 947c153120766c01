/** Whether the player's name is in the table: asked after their first clear, and open to change. */

import { settings } from "../device/choices.js";
import { setShowsName, showsName } from "../device/daily.js";
import { h, setContent } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { t, tParts } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { ANIMAL_EMOJI } from "../ui/players/animals.js";
import { nameText } from "../ui/players/names.js";
import { problemText } from "../ui/problems.js";
import { animalPicker } from "../ui/settings/animal-picker.js";
import { askAboutDay } from "./days.js";

/** @import {Animal, Daily} from "../protocol/types.js" */
/** @import {Days} from "./days.js" */

/** @param {Days} store */
export function naming(store) {
  const question = h("section", { class: "card stack naming" });
  const listedAs = h("small", { class: "grow" });
  const change = button(t("day.name.change"), openChange, { kind: "quiet" });
  const answer = h("div", { class: "row listed-as" }, listedAs, change);
  const el = h("div", { class: "stack" }, question, answer);

  function openChange() {
    /** @type {HTMLDialogElement} */
    const dialog = openDialog(t("day.name.title"), ...namingForm(store, () => dialog.close()));
  }

  return {
    el,
    /** @param {Daily} daily */
    update({ result }) {
      el.hidden = !result?.place;
      question.hidden = el.hidden || showsName() !== null;
      el.classList.toggle("asking", !question.hidden);
      answer.hidden = !question.hidden;
      if (!question.hidden && !question.hasChildNodes()) {
        question.append(h("h2", {}, t("day.name.question")), ...namingForm(store));
      }
      const name = result?.name && nameText(result.name);
      setContent(
        listedAs,
        ...(name ? tParts("day.name.listed", { name }) : [t("day.name.unlisted")]),
      );
    },
  };
}

/**
 * @param {Days} store
 * @param {() => void} [onAnswered]
 */
function namingForm(store, onAnswered) {
  const listed = ownRuns(store)[0]?.result;
  const animals = /** @type {Animal[]} */ (Object.keys(ANIMAL_EMOJI));
  const anyAnimal = animals[Math.floor(Math.random() * animals.length)];
  const field = h("input", {
    class: "field",
    value: settings.state.name ?? listed?.name,
    placeholder: t("common.your_name"),
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "done",
    "aria-label": t("common.your_name"),
  });
  const picker = animalPicker(
    settings.state.animal ?? listed?.animal ?? anyAnimal,
    field,
    () => {},
  );
  const problem = h("p", { class: "outcome problem", role: "alert" });
  let isSending = false;

  /** @param {() => Promise<void>} tell */
  async function send(tell) {
    if (isSending) return;
    isSending = true;
    setContent(problem, "");
    const refusal = await tell().catch(problemText);
    if (refusal) setContent(problem, refusal);
    else await store.refresh().then(onAnswered);
    isSending = false;
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const name = field.value.trim();
    if (name) return send(() => list(store, name, picker.chosen()));
    setContent(problem, t("day.name.needed"));
    field.focus();
  }

  const answers = h(
    "div",
    { class: "button-row name-answers" },
    button(t("day.name.no"), () => send(() => unlist(store))),
    h("button", { class: "button primary" }, t("day.name.yes")),
  );
  return [
    h("p", { class: "muted" }, t("day.name.detail")),
    h("form", { class: "stack", onsubmit: submit }, field, picker.el, problem, answers),
  ];
}

/**
 * An answer holds for both of the days that can be seen.
 * @param {Days} store
 */
function ownRuns(store) {
  return store.state.days?.filter(({ result }) => result) ?? [];
}

/**
 * @param {Days} store
 * @param {string} name
 * @param {Animal | null} animal
 */
async function list(store, name, animal) {
  const query = new URLSearchParams(animal ? { name, animal } : { name });
  const open = ownRuns(store).filter(({ result }) => !result?.unlisted);
  if (!open.length) throw new Problem("name_unlisted");
  for (const { day } of open) {
    const { result } = await askAboutDay(`/${day}/name?${query}`, "PUT");
    settings.change({ name: result?.name ?? name, animal });
    setShowsName(true);
  }
}

/** @param {Days} store */
async function unlist(store) {
  setShowsName(false);
  for (const { day, result } of ownRuns(store)) {
    if (result?.name) await askAboutDay(`/${day}/name`, "DELETE");
  }
}
