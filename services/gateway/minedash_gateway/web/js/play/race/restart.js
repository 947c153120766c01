/** Gives up a solo game for a new board. */

import { report } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";

/** @import {Problem} from "../../lib/problems.js" */
/** @import {Session} from "../../net/session.js" */
/** @import {Snapshot} from "./snapshot.js" */

/** The room agrees before it shows that it is dealing. If it never does, the deal fell through. */
const DEALING_SHOWS_MS = 1000;

/**
 * @param {Session} session
 * @param {() => void} redraw
 */
export function restarter(session, redraw) {
  const el = button(t("race.restart"), ask, { kind: "quiet", icon: "restart" });
  el.classList.add("restart");
  let canAsk = false;
  let hasAsked = false;
  let timer = 0;

  async function ask() {
    if (!canAsk) return;
    clearTimeout(timer);
    hasAsked = true;
    redraw();
    try {
      await session.request({ type: "restart" }, "room");
      timer = setTimeout(giveUp, DEALING_SHOWS_MS);
    } catch (error) {
      report(/** @type {Problem} */ (error));
      giveUp();
    }
  }

  function giveUp() {
    hasAsked = false;
    if (el.isConnected) redraw();
  }

  /** @param {Snapshot} snapshot */
  function update({ room, canRestart, isRestarting }) {
    if (room.dealing) hasAsked = false;
    canAsk = canRestart && !isRestarting;
    el.hidden = !canRestart;
  }

  return { el, ask, update, hasAsked: () => hasAsked };
}
