import { h, setText } from "../lib/dom.js";
import { button } from "./controls.js";

/** @import {Session, SessionState} from "../net/session.js" */

/** @type {Partial<Record<SessionState["link"], string>>} */
const TROUBLES = {
  offline: "Offline. Reconnecting…",
  unavailable: "The server is having trouble. Your game is safe, and will go on shortly.",
  blocked:
    "The server answers, but WebSocket connections to it are refused. " +
    "A proxy in between must pass on WebSocket upgrades and the Host header.",
};

/**
 * Says when the session is offline, or the page is out of date. Put it anywhere in the body.
 * @param {Session} session
 */
export function linkBanner(session) {
  const text = h("span");
  const reload = button("Reload", () => location.reload());
  const banner = h("div", { class: "banner", hidden: true }, text, reload);
  session.subscribe(({ link, refusal, outdated }) => {
    const trouble = TROUBLES[link] && (refusal?.message ?? TROUBLES[link]);
    banner.hidden = !trouble && !outdated;
    reload.hidden = Boolean(trouble);
    setText(text, trouble ?? (outdated ? "Mine Dash has been updated." : ""));
  });
  return h("div", { role: "status" }, banner);
}
