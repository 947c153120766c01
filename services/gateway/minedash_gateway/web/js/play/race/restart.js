/** Gives up a solo game for a new board. */

import { report } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {Session} session
 * @param {() => void} redraw
 */
export function restarter(session, redraw) {
  const el = button(t("race.restart"), ask, { kind: "quiet", icon: "restart" });
  el.classList.add("restart");
  let canAsk = false;
  let hasAsked = false;

  async function ask() {
    if (!canAsk) return;
    hasAsked = true;
    redraw();
    // By the time of the answer, the room shows that it is dealing, or has dealt.
    await session.request({ type: "restart" }, "room").catch(report);
    hasAsked = false;
    if (el.isConnected) redraw();
  }

  /** @param {Snapshot} snapshot */
  function update({ canRestart, isRestarting }) {
    canAsk = canRestart && !isRestarting;
    el.hidden = !canRestart;
  }

  return { el, ask, update, hasAsked: () => hasAsked };
}
