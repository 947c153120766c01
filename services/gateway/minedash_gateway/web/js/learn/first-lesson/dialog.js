/** The first lesson fills the window as a dialog, so that a seat or a game carries on under it. */

import { noteOffered } from "../../device/learning/progress.js";
import { t } from "../../lib/text.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { createLesson } from "./lesson.js";

/** @param {{onClose?: () => void}} [options] */
export function openFirstLesson({ onClose } = {}) {
  const lesson = createLesson(() => dialog.close());
  closeDialogs();
  const dialog = openDialog(t("first_lesson.title"), lesson.el);
  dialog.classList.add("first-lesson");
  dialog.querySelector("h2")?.after(lesson.progress);
  dialog.addEventListener("close", () => {
    lesson.stop();
    onClose?.();
  });
  noteOffered();
  lesson.start();
  return dialog;
}
