import { h, openDialogs } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button, iconButton } from "./controls.js";
import { matchHistoryToDialogs } from "./history.js";
import { raiseMessages } from "./toast.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * Shows a modal dialog. Escape, Back, its close button or a tap outside closes and removes it.
 * @param {string | Child[]} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const heading = h("h2", {}, ...[title].flat());
  const header = h("header", {}, heading, iconButton("close", t("common.close"), close));
  const body = h("div", { class: "dialog-body" }, header, ...content);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": heading.textContent }, body);
  dialog.addEventListener("close", () => {
    onDialogsChange();
    dialog.remove();
  });
  // Not a click alone, which also ends a drag that began inside.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (pressedOutside && event.target === dialog) close();
  });
  document.body.append(dialog);
  dialog.showModal();
  onDialogsChange();
  return dialog;
}

function onDialogsChange() {
  raiseMessages();
  matchHistoryToDialogs();
}

/**
 * @param {{title: string | Child[], detail: string, action: string, kind?: "primary" | "danger"}} question
 * @param {() => void} onConfirm
 */
export function confirmThen({ title, detail, action, kind = "danger" }, onConfirm) {
  const confirm = () => {
    dialog.close();
    onConfirm();
  };
  const answers = h(
    "div",
    { class: "button-row" },
    button(t("common.cancel"), () => dialog.close()),
    button(action, confirm, { kind }),
  );
  const dialog = openDialog(title, h("p", { class: "muted" }, detail), answers);
}

/** @param {HTMLDialogElement} [except] */
export function closeDialogs(except) {
  for (const dialog of openDialogs().reverse()) if (dialog !== except) dialog.close();
}
