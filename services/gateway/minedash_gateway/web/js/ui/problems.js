/** Puts problems into words, and shows those that are reported. */

import { onProblem } from "../lib/problems.js";
import { t } from "../lib/text.js";
import { toast } from "./toast.js";

/** @import {Problem} from "../lib/problems.js" */

/** @param {Pick<Problem, "key" | "params" | "message">} problem Or the server's `error`. */
export function problemText({ key, params, message }) {
  return t(`errors.${key}`, { ...params, defaultValue: message });
}

onProblem((problem) => toast(problemText(problem)));
