/** Asks for a hint. The code that shows one is loaded only in a game that allows them. */

import { h } from "../../lib/dom.js";
import { onDemand, withStyles } from "../../lib/on-demand.js";
import { report } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { confirmThen } from "../../ui/dialog.js";

/** @import {Highlight} from "../../board/board.js" */
/** @import {Problem} from "../../lib/problems.js" */
/** @import {Session} from "../../net/session.js" */
/** @import {hintPanel} from "./hint-panel.js" */
/** @import {Snapshot} from "./snapshot.js" */

const loadPanel = () => withStyles(import("./hint-panel.js"), "proof.css", "play/hint.css");

/**
 * @param {Session} session
 * @param {() => void} redraw
 * @param {(cells: number[]) => void} reveal
 */
export function hints(session, redraw, reveal) {
  const el = h("div", { class: "hint", hidden: true });
  /** @type {ReturnType<typeof hintPanel> | undefined} */
  let panel;
  let isFetched = false;
  let isAsking = false;

  /** The first of a run says what it costs. Those that the host has allowed cost nothing. */
  function ask() {
    const race = session.state.room?.race;
    if (!race || isAsking) return;
    if (panel?.hasHint()) return panel.advance();
    if (race.hinted || !race.can_hint) return fetchHint();
    const detail = race.counts_for_best ? t("hint.costs_best") : t("hint.is_marked");
    confirmThen(
      { title: t("hint.title"), detail, action: t("hint.show"), kind: "primary" },
      fetchHint,
    );
  }

  /** The code comes first, so that a hint which cannot be shown costs nothing. */
  async function fetchHint() {
    isAsking = true;
    try {
      panel ??= (await onDemand(loadPanel()))?.hintPanel(el, redraw, reveal);
      panel?.show(await session.request({ type: "get_hint" }, "hint"));
    } catch (error) {
      report(/** @type {Problem} */ (error));
    }
    isAsking = false;
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    // Now, so that an outage or an upgrade before the tap does not cost it.
    if (snapshot.canHint && !isFetched) loadPanel().catch(() => {});
    isFetched ||= snapshot.canHint;
    panel?.update(snapshot);
  }

  /** @returns {Map<number, Highlight>} */
  const highlights = () => panel?.highlights() ?? new Map();

  return { el, ask, update, highlights };
}
