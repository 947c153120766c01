import { t } from "../../lib/text.js";
import { ANIMAL_EMOJI } from "./animals.js";

/** @import {Animal, Entry} from "../../protocol/types.js" */

export const ANIMAL_NAMES = /** @type {Record<Animal, string>} */ (
  Object.fromEntries(Object.keys(ANIMAL_EMOJI).map((animal) => [animal, t(`animals.${animal}`)]))
);

/**
 * Lets the server name a player who has chosen no name, in this page's language.
 * @param {Entry} entry
 * @returns {Entry}
 */
export function withAnimalNames(entry) {
  const isNewPlayer =
    entry.type === "create" || entry.type === "join" || entry.type === "challenge";
  if (!isNewPlayer || (entry.name && entry.animal)) return entry;
  return { ...entry, animal_names: ANIMAL_NAMES };
}
