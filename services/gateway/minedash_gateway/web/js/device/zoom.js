/** How large the player likes the squares of each shape of board. */

import { storedItem } from "./storage.js";

const item = storedItem({
  key: "zoom",
  version: 1,
  noun: "zoom",
  empty: /** @type {Record<string, unknown>} */ ({}),
  isValid: (sizes) => sizes.constructor === Object,
});

/**
 * Null until the player has zoomed such a board.
 * @param {number} columns
 * @param {number} rows
 */
export function rememberedZoom(columns, rows) {
  const px = item.read()[`${columns}x${rows}`];
  return typeof px === "number" ? px : null;
}

/**
 * @param {number} columns
 * @param {number} rows
 * @param {number} px
 */
export function rememberZoom(columns, rows, px) {
  item.write({ ...item.read(), [`${columns}x${rows}`]: px });
}
