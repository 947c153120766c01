import { t } from "../lib/text.js";

/** @import {Proof} from "../protocol/types.js" */

/**
 * A proof's sentence. The server's own stands in for a rule that this page does not know.
 * @param {Proof} proof
 * @param {boolean} [isFlagged] Whether to remark that the flag on its square is wrong.
 */
export function proofText({ rule, params = {}, reason }, isFlagged = false) {
  const { number, other, needed = 0, mines_left = 0 } = params;
  const argument = t(`proof.rules.${rule}`, {
    ...params,
    context: other !== undefined && other === number && "twins",
    // A text has one plural form, so a second count comes with its noun.
    needed: t("proof.needed", { count: needed }),
    mines_left: t("proof.mines_left", { count: mines_left }),
    defaultValue: "",
  });
  if (!argument) return reason;
  return isFlagged ? t("proof.wrong_flag", { argument }) : t("proof.sentence", { argument });
}
