/** Under the board: the flag toggle, or in its place why the board takes no moves. */

import { h, setAttribute, setText } from "../../lib/dom.js";
import { FREEZE_MS } from "../../protocol/constants.js";
import { button } from "../../ui/controls.js";

/** @import {Moment} from "./moment.js" */

/** Outlives the screen, so that the choice carries over to the next board. */
let flagMode = false;

export function dock() {
  const flagToggle = button("Flag with a tap", () => setFlagMode(!flagMode), { icon: "flag" });
  flagToggle.classList.add("flag-toggle");
  flagToggle.append(h("span", { class: "lamp", "aria-hidden": true }));
  const headline = h("b");
  const detail = h("span");
  const status = h("p", { class: "dock-status" }, headline, " ", detail);
  const el = h("div", { class: "dock" }, flagToggle, status);

  /** @param {boolean} isOn */
  function setFlagMode(isOn) {
    flagMode = isOn;
    setAttribute(flagToggle, "aria-pressed", isOn);
  }

  /** @param {Moment} moment */
  function update(moment) {
    const text = wording(moment);
    status.hidden = !text;
    flagToggle.hidden = Boolean(text);
    if (!text) return;
    setText(headline, text[0]);
    setText(detail, text[1]);
    const { penalty } = moment.race;
    const share = penalty === "out" ? 0 : moment.frozenMs / FREEZE_MS[penalty];
    status.style.setProperty("--frozen", String(share));
  }

  setFlagMode(flagMode);
  return { el, update, tick: update, isFlagMode: () => flagMode };
}

/**
 * @param {Moment} moment
 * @returns {[headline: string, detail: string] | null}
 */
function wording({ play, frozenMs, race, seat }) {
  if (play === "frozen") return [String(Math.ceil(frozenMs / 1000)), "Frozen"];
  if (play !== "cleared" && play !== "out") return null;
  const rivals = race.racers.filter((racer) => racer.seat !== seat && racer.status === "racing");
  const waiting = rivals.length && !race.ending ? `${rivals.length} still racing` : "";
  return [play === "cleared" ? "Cleared!" : "Out", waiting];
}
