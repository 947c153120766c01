/** The news that a challenge from this device has been beaten. */

import { markSeen, newlyBeaten } from "../../../device/sent-challenges.js";
import { h } from "../../../lib/dom.js";
import { formatResult, joinFacts } from "../../../lib/format.js";
import { t, tParts, wrapWords } from "../../../lib/text.js";
import { appUrl } from "../../../net/api.js";
import { iconButton } from "../../../ui/controls.js";
import { nameText } from "../../../ui/players/names.js";

/** @import {Beaten} from "../../../device/sent-challenges.js" */

/**
 * One challenge at a time, until it is opened or dismissed.
 * @param {HTMLElement} slot
 */
export async function tellIfBeaten(slot) {
  const waiting = await newlyBeaten();
  function showNext() {
    const beaten = waiting.shift();
    slot.replaceChildren(...(beaten ? [beatenNotice(beaten, showNext)] : []));
  }
  showNext();
}

/**
 * @param {Beaten} beaten
 * @param {() => void} onDismissed
 */
function beatenNotice({ sent, rows }, onDismissed) {
  const [best] = rows;
  const who = best.name
    ? tParts("home.beaten_by", { name: nameText(best.name) })
    : [t("home.beaten")];
  const figures = joinFacts(
    t("home.against", { theirs: formatResult(best), yours: formatResult(sent) }),
    best.hinted && t("standings.tags.hinted"),
    rows.length > 1 && t("match.more", { count: rows.length - 1 }),
  );
  const link = h(
    "a",
    { class: "grow", href: appUrl(`c/${sent.share}`) },
    h("b", {}, ...wrapWords(who, "span")),
    " ",
    h("small", {}, figures),
  );
  const dismiss = iconButton("close", t("home.dismiss"), () => {
    markSeen(sent.share, rows);
    onDismissed();
  });
  return h("div", { class: "card row beaten" }, link, dismiss);
}
