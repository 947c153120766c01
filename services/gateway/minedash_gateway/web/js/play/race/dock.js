/** Under the board: the flag toggle, or why the board takes no moves; the zoom; the menu. */

import { flagToggle } from "../../board/flag-toggle.js";
import { h, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { wholeFreezeMs } from "../../net/clock.js";

/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {HTMLButtonElement} ownZoom
 * @param {HTMLButtonElement} rivalZoom
 * @param {HTMLElement} menu
 */
export function dock(ownZoom, rivalZoom, menu) {
  let zoom = ownZoom;
  const toggle = flagToggle();
  const headline = h("b");
  const detail = h("span");
  const status = h("p", { class: "dock-status" }, headline, " ", detail);
  const el = h("div", { class: "dock" }, toggle, status, zoom, menu);

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { view, race, you, frozenMs } = snapshot;
    const wanted = view === "rival" ? rivalZoom : ownZoom;
    if (wanted !== zoom) zoom.replaceWith(wanted);
    zoom = wanted;
    zoom.disabled = view === "cover" || view === "gallery";
    const text = wording(snapshot);
    status.hidden = !text;
    toggle.hidden = Boolean(text);
    if (!text) return;
    setContent(headline, text[0]);
    setContent(detail, text[1]);
    const share = frozenMs / wholeFreezeMs(race.penalty, you?.gentle);
    status.style.setProperty("--frozen", String(share));
  }

  return { el, update, tick: update };
}

/**
 * @param {Snapshot} snapshot
 * @returns {[headline: string, detail: string] | null}
 */
function wording({ play, frozenMs, race, seat, isWaiting }) {
  if (play === "frozen") return [String(Math.ceil(frozenMs / 1000)), t("condition.frozen")];
  if (!isWaiting && play !== "cleared" && play !== "out") return null;
  const rivals = race.racers.filter((racer) => racer.seat !== seat && racer.status === "racing");
  const waiting =
    rivals.length && !race.ending ? t("race.still_racing", { count: rivals.length }) : "";
  if (play === "covered") return [t("race.spectating"), waiting];
  return [play === "cleared" ? t("race.cleared") : t("condition.out"), waiting];
}
