import { onProblem } from "../lib/problems.js";
import { toast } from "./toast.js";

/** @import {Problem} from "../lib/problems.js" */

/** @param {Problem} problem */
export function problemText({ key, params, message }) {
  const noun = String(params.context).replace(/_/g, " ");
  const sentences = {
    offline: "You are offline. Try again in a moment.",
    unreachable: "The server cannot be reached.",
    no_answer: "The server did not answer. Try again.",
    moves_too_late: "Some moves that you made offline came too late, and were not played.",
    storage_newer: `A newer Mine Dash stored your ${noun}, which this one cannot use or change.`,
    storage_damaged: `Your ${noun} on this device could not be read, and had to be discarded.`,
    storage_refused:
      "This browser's storage is full or blocked. You can play, but nothing is saved.",
  };
  return new Map(Object.entries(sentences)).get(key) ?? message;
}

onProblem((problem) => toast(problemText(problem)));
