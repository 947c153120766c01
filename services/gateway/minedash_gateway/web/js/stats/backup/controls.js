/** "Export" and "Import", and the line that says how each went. */

import { LATEST_REPLAYS, MAX_GAMES } from "../../device/history/database.js";
import { h } from "../../lib/dom.js";
import { Problem } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { problemText } from "../../ui/problems.js";
import { secondTapCheck } from "../../ui/tap-guard.js";
import { gatherBackup, mergeBackup } from "./contents.js";
import { BadFile, readBackup, writeBackup } from "./file.js";

/** @param {() => Promise<void>} onImported */
export function backupControls(onImported) {
  const outcome = h("p", { class: "outcome", role: "status" });
  const picker = h("input", { type: "file", accept: ".json,.txt,application/json", hidden: true });
  let isBusy = false;
  let isSecondTap = secondTapCheck();

  /**
   * @param {string} doing
   * @param {() => Promise<string>} work Says what it did.
   * @param {(cause: string) => string} failed
   */
  async function run(doing, work, failed) {
    if (isBusy) return;
    isBusy = true;
    say(doing);
    try {
      say(await work());
    } catch (error) {
      if (error instanceof BadFile) say(failed(error.message), true);
      else if (error instanceof Problem) say(failed(storageText(error)), true);
      else throw error;
    } finally {
      isBusy = false;
    }
  }

  /** @param {string} text */
  function say(text, isProblem = false) {
    outcome.textContent = text;
    outcome.classList.toggle("problem", isProblem);
    outcome.scrollIntoView({ block: "nearest" });
  }

  async function exportFile() {
    const backup = await gatherBackup();
    const name = `minedash-stats-${new Date().toISOString().slice(0, 10)}.json`;
    download(writeBackup(backup), name);
    return t("stats.backup.exported", { count: backup.games.length, name });
  }

  /** @param {File} file */
  async function importFile(file) {
    const { added, dropped } = await mergeBackup(await readBackup(file));
    await onImported();
    return dropped
      ? t("stats.backup.imported_to_bound", { count: added, most: MAX_GAMES })
      : t("stats.backup.imported", { count: added });
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = ""; // Or choosing the same file again would not be noticed.
    if (!file) return;
    isSecondTap = secondTapCheck(); // An export after this is another file.
    const failed = (/** @type {string} */ cause) => t("stats.backup.not_imported", { cause });
    run(t("stats.backup.importing"), () => importFile(file), failed);
  });
  const exportButton = button(t("stats.backup.export"), () => {
    if (isSecondTap()) return;
    const failed = (/** @type {string} */ cause) => t("stats.backup.not_exported", { cause });
    run(t("stats.backup.exporting"), exportFile, failed);
  });
  const importButton = button(t("stats.backup.import"), () => isBusy || picker.click());
  const notes = h(
    "div",
    { class: "stack" },
    h("p", {}, t("stats.backup.about")),
    h("small", {}, t("stats.backup.bounds", { games: MAX_GAMES, replays: LATEST_REPLAYS })),
  );
  const buttons = h("div", { class: "button-row" }, exportButton, importButton);
  return h(
    "section",
    { class: "stack backup" },
    h("h2", { class: "caption" }, t("stats.backup.title")),
    h("div", { class: "card" }, notes, h("div", { class: "stack" }, buttons, outcome, picker)),
  );
}

/**
 * The usual sentence for storage that refuses is about playing on.
 * @param {Problem} problem
 */
function storageText(problem) {
  return problem.key === "storage_refused" ? t("stats.refused.storage") : problemText(problem);
}
