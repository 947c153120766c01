import { h, setContent } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button } from "./controls.js";

/** @import {Session, SessionState} from "../net/session.js" */

/** @type {Partial<Record<SessionState["link"], string>>} */
const TROUBLES = {
  offline: "Offline. Reconnecting…",
  unavailable: "The server is having trouble. Your game is safe.",
  blocked:
    "The server answers, but WebSocket connections to it are refused. " +
    "A proxy in between must pass on WebSocket upgrades and the Host header.",
};

const text = h("span");
const reload = button("Reload", () => location.reload());
const banner = h("div", { class: "banner", hidden: true }, text, reload);

/** The stage gives it a place on each screen, where it covers nothing that is in use. */
export const linkBanner = h("div", { class: "link-status", role: "status" }, banner);

/**
 * Has the banner say when the session is offline, or the page is out of date.
 * @param {Session} session
 * @returns {() => void} Stops.
 */
export function reportLink(session) {
  /** @param {string} message */
  function say(message) {
    banner.hidden = !message;
    linkBanner.classList.toggle("speaking", !banner.hidden);
    setContent(text, message);
  }
  const unsubscribe = session.subscribe(({ link, refusal, outdated, unanswered }) => {
    const trouble = TROUBLES[link] && (refusal?.message ?? TROUBLES[link]);
    const waiting = unanswered.length ? ` ${plural(unanswered.length, "move")} to send.` : "";
    reload.hidden = Boolean(trouble);
    if (trouble) say(trouble + waiting);
    else say(outdated ? "Mine Dash has been updated." : "");
  });
  return () => {
    unsubscribe();
    say("");
  };
}
