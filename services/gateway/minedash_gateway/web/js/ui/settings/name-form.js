/** Changing one's name and animal: on the device, and in the room if there is one. */

import { settings } from "../../device/choices.js";
import { h, setContent } from "../../lib/dom.js";
import { Problem } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { MAX_NAME_LENGTH } from "../../protocol/constants.js";
import { openDialog } from "../dialog.js";
import { problemText } from "../problems.js";
import { animalPicker } from "./animal-picker.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Animal} from "../../protocol/types.js" */

/**
 * @param {Session} [session]
 * @param {() => void} [onSaved]
 */
export function nameForm(session, onSaved) {
  const { room, welcome } = session?.state ?? {};
  const own = room?.seats.find(({ seat }) => seat === welcome?.seat);
  let saved = own?.name ?? settings.state.name;
  const field = h("input", {
    class: "field",
    value: saved,
    placeholder: session ? null : t("name.placeholder"),
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "done",
    "aria-label": t("common.your_name"),
  });
  const outcome = h("p", { class: "outcome", "aria-live": "polite" });
  const picker = animalPicker(own?.animal ?? settings.state.animal, field, saveAnimal);

  /** Rejects with a `Problem`. */
  async function save() {
    const name = field.value.normalize().trim().replace(/\s+/g, " ");
    if (name || session) checkName(name);
    // One that the room handed out, and that the player has not seen, is not theirs to keep.
    const animal = picker.el.open ? picker.chosen() : settings.state.animal;
    await session?.request({ type: "rename", name, animal }, "room");
    saved = field.value;
    settings.change({ name: name || null, animal });
  }

  /**
   * A pick counts at once, as any other radio button does. A name that is being typed waits.
   * @param {Animal} animal
   * @param {boolean} isNamedAfterIt
   */
  function saveAnimal(animal, isNamedAfterIt) {
    if (isNamedAfterIt) saved = field.value;
    if (saved && session && !session.send({ type: "rename", name: saved, animal })) return;
    settings.change({
      animal,
      name: settings.state.name && (isNamedAfterIt ? saved : settings.state.name),
    });
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const problem = await save().catch(problemText);
    outcome.classList.toggle("problem", Boolean(problem));
    setContent(outcome, problem ?? t("name.saved"));
    if (!problem) onSaved?.();
  }

  const row = h(
    "div",
    { class: "field-row" },
    field,
    h("button", { class: "button" }, t("name.save")),
  );
  const el = h("form", { class: "stack", onsubmit: submit }, row, outcome, picker.el);
  return {
    el,
    field,
    animals: picker.el,
    saveIfEdited: async () => field.value !== (saved ?? "") && save(),
  };
}

/**
 * @param {Session} session
 * @param {{why?: string, onSaved?: () => void}} [purpose]
 */
export function openRename(session, { why, onSaved } = {}) {
  const form = nameForm(session, () => {
    if (!dialog.open) return;
    dialog.close();
    onSaved?.();
  });
  form.el.querySelector("button")?.classList.add("primary");
  form.animals.open = !why;
  const dialog = openDialog(t("name.title"), why && h("p", { class: "muted" }, why), form.el);
  // A phone's keyboard would cover the animals.
  if (form.animals.open && matchMedia("(pointer: coarse)").matches) return;
  form.field.focus();
  form.field.select();
}

/**
 * Outside a room, there is no server to ask.
 * @param {string} name
 */
function checkName(name) {
  if (!/[\p{L}\p{N}\p{P}\p{S}]/u.test(name)) {
    throw new Problem("name_invisible");
  }
  if ([...name].length > MAX_NAME_LENGTH) {
    throw new Problem("name_too_long", { count: MAX_NAME_LENGTH });
  }
}
