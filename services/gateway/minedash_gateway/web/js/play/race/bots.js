/** With only paced bots for company: a way not to wait for them, and a word if they do not come. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { isAgainstBots } from "../../ui/players/racers.js";
import { toast } from "../../ui/toast.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Snapshot} from "./snapshot.js" */

/** @param {Session} session */
export function botsLine(session) {
  const skip = button(t("race_now.skip"), () => session.send({ type: "end_race" }));
  const el = h("div", { class: "cheers stack" }, skip);
  let hasTold = false;

  /** @param {Snapshot} snapshot */
  function update({ room, race, you, isWaiting, isHeld }) {
    el.hidden = !isWaiting || !isAgainstBots(room);
    skip.disabled = race.ending !== null;
    if (hasTold || isHeld || !isAgainstBots(room)) return;
    hasTold = race.racers.every((racer) => racer === you || racer.away);
    if (hasTold) toast(t("race_now.bots_away"));
  }

  return { el, update };
}
