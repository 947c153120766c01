/** The difficulty and the no-guess option, as last chosen on this device. */

import { storedItem } from "../device/storage.js";
import { SIZES } from "../lib/format.js";

/** @import {Size} from "../protocol/types.js" */

/** @typedef {{size: Size, no_guess: boolean}} Options */

const item = storedItem({
  key: "classic-options",
  version: 1,
  noun: "classic options",
  empty: /** @type {Options} */ ({ size: "easy", no_guess: false }),
  isValid: ({ size, no_guess }) => SIZES.includes(size) && typeof no_guess === "boolean",
});

export const getOptions = item.read;

/** @param {Partial<Options>} changes */
export function changeOptions(changes) {
  item.write({ ...item.read(), ...changes });
}
