/** The host's commands that a match may refuse. */

import { report } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Command} from "../../protocol/types.js" */

/** What a second tap gets, or one that came just too late. The screen already shows why. */
const OVERTAKEN = ["out_of_turn", "dealing", "no_match", "no_such_seat"];

/**
 * `Session.send` keeps quiet about all that is out of turn, but a match's reasons are news.
 * @param {Session} session
 * @param {Command} command
 */
export function sendAsHost(session, command) {
  return session.send(command, (problem) => {
    if (!OVERTAKEN.includes(problem.key)) report(problem);
    // The control that was changed has to be drawn again.
    queueMicrotask(() => session.set({}));
  });
}

/** @param {Session} session */
export function endMatchButton(session) {
  const question = {
    title: t("match.end_title"),
    detail: t("match.end_detail"),
    action: t("match.end_action"),
  };
  const end = () => sendAsHost(session, { type: "end_match" });
  return button(t("match.end"), () => confirmThen(question, end));
}
