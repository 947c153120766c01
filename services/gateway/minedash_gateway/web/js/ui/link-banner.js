import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button } from "./controls.js";
import { problemText } from "./problems.js";

/** @import {Session, SessionState} from "../net/session.js" */

/** @type {Partial<Record<SessionState["link"], string>>} */
const TROUBLES = {
  offline: t("link.offline"),
  unavailable: t("link.unavailable"),
  blocked: t("link.blocked"),
};

const text = h("span");
const reload = button(t("common.reload"), () => location.reload());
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
    const trouble = TROUBLES[link] && (refusal ? problemText(refusal) : TROUBLES[link]);
    const count = unanswered.length;
    reload.hidden = Boolean(trouble);
    if (trouble) say(count ? t("link.unsent", { trouble, count }) : trouble);
    else say(outdated ? t("link.updated") : "");
  });
  return () => {
    unsubscribe();
    say("");
  };
}
