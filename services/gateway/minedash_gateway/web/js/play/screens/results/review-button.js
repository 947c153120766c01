/** Opens the review, whose code a first visit does without. */

import { openDialogs } from "../../../lib/dom.js";
import { onDemand, withStyles } from "../../../lib/on-demand.js";
import { button } from "../../../ui/controls.js";

/** @import {Session} from "../../../net/session.js" */

const loadReview = () => withStyles(import("../../../review/dialog.js"), "proof.css", "review.css");

/**
 * @param {Session} session
 * @param {string} label
 * @param {{atLastHit?: boolean}} [where]
 */
export function reviewButton(session, label, { atLastHit } = {}) {
  // Now, so that an outage or an upgrade before the tap does not cost it.
  loadReview().catch(() => {});
  const el = button(label, open, { icon: atLastHit ? "mine" : undefined });

  async function open() {
    const review = await onDemand(loadReview());
    // Meanwhile the next race may have begun, or an earlier tap been answered.
    if (el.isConnected && !openDialogs().length) {
      review?.openRoomReview(session, undefined, atLastHit);
    }
  }

  return el;
}
