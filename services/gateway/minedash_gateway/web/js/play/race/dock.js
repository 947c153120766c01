/** Under the board: the flag toggle, or why the board takes no moves; the zoom; the menu. */

import { flagToggle } from "../../board/flag-toggle.js";
import { h, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { FREEZE_MS } from "../../protocol/constants.js";

/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {HTMLButtonElement} zoom
 * @param {HTMLElement} menu
 */
export function dock(zoom, menu) {
  const toggle = flagToggle();
  const headline = h("b");
  const detail = h("span");
  const status = h("p", { class: "dock-status" }, headline, " ", detail);
  const el = h("div", { class: "dock" }, toggle, status, zoom, menu);

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    zoom.disabled = !snapshot.cells;
    const text = wording(snapshot);
    status.hidden = !text;
    toggle.hidden = Boolean(text);
    if (!text) return;
    setContent(headline, text[0]);
    setContent(detail, text[1]);
    const { penalty } = snapshot.race;
    const share = penalty === "out" ? 0 : snapshot.frozenMs / FREEZE_MS[penalty];
    status.style.setProperty("--frozen", String(share));
  }

  return { el, update, tick: update };
}

/**
 * @param {Snapshot} snapshot
 * @returns {[headline: string, detail: string] | null}
 */
function wording({ play, frozenMs, race, seat }) {
  if (play === "frozen") return [String(Math.ceil(frozenMs / 1000)), t("condition.frozen")];
  if (play !== "cleared" && play !== "out") return null;
  const rivals = race.racers.filter((racer) => racer.seat !== seat && racer.status === "racing");
  const waiting =
    rivals.length && !race.ending ? t("race.still_racing", { count: rivals.length }) : "";
  return [play === "cleared" ? t("race.cleared") : t("condition.out"), waiting];
}
