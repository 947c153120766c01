/** A reminder of the keys, which the style sheet shows only beside a laptop's board. */

import { h } from "../../lib/dom.js";
import { tParts } from "../../lib/text.js";

/** @import {Snapshot} from "./snapshot.js" */

export function keyLine() {
  /** @param {string} name */
  const key = (name) => h("kbd", { translate: "no" }, name);
  const restart = h("span", {}, ...tParts("race.key_restart", { key: key("R") }));
  const flag = h("span", {}, ...tParts("race.key_flag", { key: key("F") }));
  const pause = h("span", {}, ...tParts("race.key_pause", { key: key("Esc") }));

  /** @param {Snapshot} snapshot */
  function update({ canRestart, hasPause }) {
    pause.hidden = !hasPause;
    restart.hidden = !canRestart;
  }

  return { el: h("p", { class: "key-line" }, restart, " ", flag, " ", pause), update };
}
