/** What has gone wrong, as data. The network and storage report it, and the UI finds the words. */

/** @import {Error as Refusal} from "../protocol/types.js" */

export class Problem extends Error {
  /**
   * @param {string} key Of a sentence under `errors` in the catalogue.
   * @param {Record<string, string | number>} [params]
   * @param {string} [message] The server's own sentence, for a key that this page does not know.
   */
  constructor(key, params = {}, message = key) {
    super(message);
    this.key = key;
    this.params = params;
  }

  /** @param {Pick<Refusal, "key" | "params" | "message">} refusal */
  static of({ key, params, message }) {
    return new Problem(key, params, message);
  }
}

/** @type {Problem[]} Storage is first read while the modules load, before anything listens. */
const unheard = [];
/** @type {(problem: Problem) => void} */
let listener = (problem) => unheard.push(problem);

/** @param {Problem} problem */
export function report(problem) {
  listener(problem);
}

/** @param {(problem: Problem) => void} next The page's one listener. */
export function onProblem(next) {
  listener = next;
  for (const problem of unheard.splice(0)) next(problem);
}
