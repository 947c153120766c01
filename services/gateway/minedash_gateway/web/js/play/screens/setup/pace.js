/** The solo option to see the best run's pace, with what there is to see on the chosen board. */

import { settings } from "../../../device/choices.js";
import { bestTime } from "../../../device/history/best-times.js";
import { bestPace } from "../../../device/history/recorder.js";
import { setContent } from "../../../lib/dom.js";
import { t } from "../../../lib/text.js";
import { toggle } from "../../../ui/controls.js";

/** @import {Size} from "../../../protocol/types.js" */
/** @import {RoomState} from "../../visit.js" */

export function paceOption() {
  const { el, input } = toggle(t("pace.title"), "", (show_pace) => settings.change({ show_pace }));
  const note = /** @type {HTMLElement} */ (el.querySelector("small"));
  el.classList.add("card", "pace-option");
  input.checked = settings.state.show_pace;
  /** @type {Size | null} */
  let described = null;

  /** @param {RoomState} state */
  async function update({ room }) {
    const { size } = room.options;
    if (size === described) return;
    described = size;
    const text = await describe(size);
    if (size === described) setContent(note, text);
  }

  return { el, update };
}

/** @param {Size} size */
async function describe(size) {
  if (size === "custom") return t("best.custom");
  if (bestTime("solo", size) === null) return t("pace.no_best");
  return (await bestPace(size)) ? t("pace.note") : t("pace.no_replay");
}
