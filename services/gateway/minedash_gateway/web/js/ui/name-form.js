/** Changing one's name: on the device, and in the room if there is one. */

import { settings } from "../device/choices.js";
import { h, setContent } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { t } from "../lib/text.js";
import { MAX_NAME_LENGTH } from "../protocol/constants.js";
import { openDialog } from "./dialog.js";
import { problemText } from "./problems.js";

/** @import {Session} from "../net/session.js" */

/**
 * @param {Session} [session]
 * @param {() => void} [onSaved]
 */
export function nameForm(session, onSaved) {
  const { room, welcome } = session?.state ?? {};
  let saved = room?.seats.find(({ seat }) => seat === welcome?.seat)?.name ?? settings.state.name;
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

  /** Rejects with a `Problem`. */
  async function save() {
    const name = field.value.normalize().trim().replace(/\s+/g, " ");
    if (name || session) checkName(name);
    await session?.request({ type: "rename", name }, "room");
    saved = field.value;
    settings.change({ name: name || null });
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
  const el = h("form", { class: "stack", onsubmit: submit }, row, outcome);
  return { el, field, saveIfEdited: async () => field.value !== (saved ?? "") && save() };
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
  const dialog = openDialog(t("common.your_name"), why && h("p", { class: "muted" }, why), form.el);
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
