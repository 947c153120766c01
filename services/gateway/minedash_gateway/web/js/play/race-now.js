/** "Race now": one player against three bots that are paced from the player's own times. */

import { settings } from "../device/choices.js";
import { recentTimes } from "../device/history/recorder.js";
import { h, setContent } from "../lib/dom.js";
import { SIZES, sizeName } from "../lib/format.js";
import { Problem, report } from "../lib/problems.js";
import { t } from "../lib/text.js";
import { button, choice } from "../ui/controls.js";
import { notice } from "../ui/notice.js";
import { problemText } from "../ui/problems.js";
import { leaveRoom } from "./room/leave.js";

/** @import {Session} from "../net/session.js" */
/** @import {RoomView} from "../protocol/types.js" */
/** @import {App} from "./main.js" */
/** @import {RoomScreen, RoomState} from "./visit.js" */

/** The one last chosen for playing alone. A custom board has no times to pace the bots by. */
function chosenSize() {
  const { solo_size: size } = settings.state;
  return size === "custom" ? "medium" : size;
}

/**
 * Rejects with a `Problem`.
 * @param {Session} session
 */
async function raceBots(session) {
  const size = chosenSize();
  await session.request({ type: "race_bots", size, recent_ms: await recentTimes(size) }, "room");
}

/**
 * Stands in for the lobby until the first board comes, or says why it has not.
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function botsStartScreen(app, session, initial) {
  const retry = button(t("race_now.retry"), ask, { kind: "primary" });
  const home = button(t("common.home"), () => leaveRoom(app, session), { kind: "quiet" });
  const el = notice(t("room.dealing"), retry, home);
  const heading = /** @type {HTMLElement} */ (el.querySelector("h1"));
  let isAsking = false;
  /** @type {Problem | null} */
  let problem = null;

  async function ask() {
    [isAsking, problem] = [true, null];
    update();
    await raceBots(session).catch((error) => (problem = error));
    isAsking = false;
    update();
  }

  function update() {
    retry.hidden = isAsking || Boolean(session.state.room?.dealing);
    el.classList.toggle("connecting", retry.hidden);
    const why = problemText(problem ?? new Problem("no_board"));
    setContent(heading, retry.hidden ? t("room.dealing") : why);
  }

  if (initial.room.seats.length === 1) ask();
  return { el, update };
}

/**
 * In place of a host's buttons under the standings: the size, and the next race.
 * @param {Session} session
 */
export function raceAgain(session) {
  const sizes = [...new Set([...SIZES, chosenSize()])].map((size) => {
    const choose = () => settings.change({ solo_size: size });
    const { el, input } = choice("size", choose, h("b", {}, sizeName(size)));
    input.checked = size === chosenSize();
    return el;
  });
  const again = button(t("race_now.again"), ask, { kind: "primary" });
  const group = { class: "button-row", role: "radiogroup", "aria-label": t("setup.board") };
  let isAsking = false;

  async function ask() {
    if (isAsking) return;
    isAsking = true;
    await raceBots(session).catch(report);
    isAsking = false;
  }

  return {
    el: h("div", { class: "race-again" }, h("div", group, ...sizes), again),
    /** @param {RoomView} room */
    update(room) {
      again.disabled = room.dealing;
    },
  };
}
