/** The commentator's calls, in words and in sound. */

import { h, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { nameLabel } from "../../ui/players/names.js";
import { play } from "../sound.js";
import { Commentator } from "./commentator.js";

/** @import {RaceView} from "../../protocol/types.js" */
/** @import {Call} from "./commentator.js" */
/** @import {Side} from "./sides.js" */

export function callLine() {
  const el = h("p", { class: "tv-call", role: "status" });
  const commentator = new Commentator();

  /**
   * @param {RaceView} race
   * @param {Side[]} sides
   * @param {number} raceMs
   * @returns The racers who have just hit a mine.
   */
  function update(race, sides, raceMs) {
    const { hit, call } = commentator.see(sides, race.closing, raceMs);
    if (call) {
      setContent(el, h("span", { class: `call-${call.kind}` }, ...words(call, sides)));
      play(call.kind === "out" ? "hit" : call.kind);
    } else if (!commentator.current(raceMs)) setContent(el);
    return hit;
  }

  function forget() {
    commentator.forget();
    setContent(el);
  }

  return { el, update, forget };
}

/**
 * @param {Call} call
 * @param {Side[]} sides
 */
function words(call, sides) {
  const everyone = sides.flatMap(({ members }) => members);
  /** @param {Side} side */
  const sideName = ({ team, name }) => (team ? name : nameLabel(name, everyone));
  if (call.kind === "closing") {
    const first = sides.find(({ place }) => place === 1) ?? sides[0];
    return tParts("tv.calls.closing", { name: sideName(first) });
  }
  if ("side" in call) {
    const { place, time_ms } = call.side;
    const name = sideName(call.side);
    if (time_ms === null) return tParts("tv.calls.lead", { name });
    const time = formatTime(time_ms, 2);
    return tParts("tv.calls.clear", { name, time, count: place, ordinal: true });
  }
  const count = call.racers.length;
  const name = nameLabel(call.racers[0].name, everyone);
  if (call.kind === "hit")
    return count > 1 ? [t("tv.calls.hits", { count })] : tParts("tv.calls.hit", { name });
  return count > 1 ? [t("tv.calls.outs", { count })] : tParts("tv.calls.out", { name });
}
