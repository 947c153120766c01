import { h } from "../lib/dom.js";
import { button, iconButton } from "./controls.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * Shows a modal dialog. Escape, its close button or a tap outside closes and removes it.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const header = h("header", {}, h("h2", {}, title), iconButton("close", "Close", close));
  const body = h("div", { class: "dialog-body" }, header, ...content);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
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
  return dialog;
}

/**
 * @param {{title: string, detail: string, action: string}} question
 * @param {() => void} onConfirm
 */
export function confirmThen({ title, detail, action }, onConfirm) {
  const confirm = () => {
    dialog.close();
    onConfirm();
  };
  const answers = h(
    "div",
    { class: "button-row" },
    button("Cancel", () => dialog.close()),
    button(action, confirm, { kind: "danger" }),
  );
  const dialog = openDialog(title, h("p", { class: "muted" }, detail), answers);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
