import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";

/** @import {Session} from "../../net/session.js" */

/** @param {Session} session */
export function endMatchButton(session) {
  const question = {
    title: t("match.end_title"),
    detail: t("match.end_detail"),
    action: t("match.end_action"),
  };
  const end = () => session.send({ type: "end_match" });
  return button(t("match.end"), () => confirmThen(question, end));
}
