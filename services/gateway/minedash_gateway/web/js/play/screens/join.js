import { settings } from "../../device/choices.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { parseCode } from "../../net/links.js";
import { iconButton } from "../../ui/controls.js";

/** @import {App} from "../main.js" */

/** @typedef {{code?: string, name?: string | null, problem?: string}} JoinForm */

/**
 * @param {App} app
 * @param {JoinForm} [form]
 */
export function joinScreen(app, { code, name = settings.state.name, problem } = {}) {
  const codeField = h("input", {
    class: "field code-field",
    value: code,
    autocapitalize: "characters",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": "join-problem",
  });
  const nameField = h("input", {
    class: "field",
    value: name,
    dir: "auto",
    placeholder: t("name.placeholder"),
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  const complaint = h("p", { class: "problem", id: "join-problem", role: "alert" }, problem);

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const parsed = parseCode(codeField.value);
    const arrival = { name: nameField.value.trim() || null, hasAskedToJoin: true };
    if (parsed) return app.goToRoom(parsed, arrival);
    complaint.textContent = t("join.not_a_code");
    codeField.focus();
  }

  const el = h(
    "main",
    { class: "screen" },
    h(
      "div",
      { class: "top-bar" },
      iconButton("back", t("common.home"), app.goHome),
      h("h1", {}, t("join.title")),
    ),
    h(
      "form",
      { class: "stack join-form", onsubmit: submit },
      h(
        "label",
        { class: "stack" },
        h("span", { class: "caption" }, t("common.room_code")),
        codeField,
      ),
      h(
        "label",
        { class: "stack" },
        h("span", { class: "caption" }, t("common.your_name")),
        nameField,
      ),
      complaint,
      h("button", { class: "button primary" }, t("join.action")),
    ),
  );
  return { el, firstField: codeField };
}
