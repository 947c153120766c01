import { storedItem } from "../device/storage.js";
import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button, iconButton } from "./controls.js";
import { problemText } from "./problems.js";

/** @import {Session} from "../net/session.js" */
/** @import {SessionState} from "../net/session-state.js" */

/** @type {Partial<Record<SessionState["link"], string>>} */
const TROUBLES = {
  offline: t("link.offline"),
  unavailable: t("link.unavailable"),
  blocked: t("link.blocked"),
};

const dismissedId = storedItem({
  key: "dismissed-notice",
  version: 1,
  noun: "dismissed_notice",
  area: "sessionStorage",
  empty: "",
  isValid: (id) => typeof id === "string",
});

const text = h("span", { dir: "auto" });
const reload = button(t("common.reload"), () => location.reload());
const dismiss = iconButton("close", t("link.dismiss"), () => onDismiss());
const banner = h("div", { class: "banner", hidden: true }, text, reload, dismiss);
let onDismiss = () => {};

/** The stage gives it a place on each screen, where it covers nothing that is in use. */
export const linkBanner = h("div", { class: "link-status", role: "status" }, banner);

/**
 * Has the banner say when the session is offline, what an operator has announced, or that the page
 * is out of date.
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
  function draw() {
    const { link, refusal, notice, outdated, unanswered } = session.state;
    const trouble = TROUBLES[link] && (refusal ? problemText(refusal) : TROUBLES[link]);
    const announced = !trouble && notice && notice.id !== dismissedId.read() && notice.text;
    const count = unanswered.length;
    reload.hidden = Boolean(trouble || announced);
    dismiss.hidden = !announced;
    linkBanner.classList.toggle("announcement", Boolean(announced));
    if (trouble) say(count ? t("link.unsent", { trouble, count }) : trouble);
    else say(announced || (outdated ? t("link.updated") : ""));
  }
  onDismiss = () => {
    dismissedId.write(session.state.notice?.id ?? "");
    draw();
  };
  const unsubscribe = session.subscribe(draw);
  return () => {
    unsubscribe();
    say("");
  };
}
