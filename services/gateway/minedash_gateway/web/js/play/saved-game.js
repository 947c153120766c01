/** The device's one saved solo game: the offer to go on with it, and the care not to lose it. */

import { soloSave } from "../device/resume/saves.js";
import { h } from "../lib/dom.js";
import { boardName, formatTime, joinFacts } from "../lib/format.js";
import { t, tParts } from "../lib/text.js";
import { offerButton } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { liveMatch } from "../ui/match/words.js";

/** @import {Save} from "../device/resume/saves.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Rejoin} from "../protocol/types.js" */

/** @param {(entry: Rejoin) => void} enter */
export function savedGameOffer(enter) {
  const saved = soloSave.read();
  const entry = soloSave.rejoinEntry();
  if (!saved || !entry) return null;
  return offerButton(
    () => enter(entry),
    ...tParts("saved.continue", { game: h("small", {}, describe(saved)) }),
  );
}

/**
 * Deals a board, asking first if it may be a solo game, which would replace the saved one.
 * @param {Session} session
 */
export function startRace(session) {
  const { room, welcome } = session.state;
  const start = () => session.send({ type: "start_race" });
  const saved = soloSave.read();
  const hasRivals = room?.seats.some(({ seat, away }) => seat !== welcome?.seat && !away);
  if (!saved || hasRivals || (room && liveMatch(room))) return start();
  const detail = t("saved.replace_detail", { game: describe(saved) });
  confirmThen({ title: t("saved.replace_title"), detail, action: t("saved.replace") }, start);
}

/** @param {Save} saved */
function describe(saved) {
  return joinFacts(boardName(saved), formatTime(saved.clock_ms));
}
