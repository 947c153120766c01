/** Who did what on a team's board. */

import { setAttribute } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { COVERED } from "../protocol/constants.js";
import { plainName } from "../ui/players/names.js";
import { tint } from "../ui/players/racers.js";

/**
 * @typedef {object} Authors
 * @property {string} codes One for each cell, as in a board's `authors`.
 * @property {{colour: number, name: string}[]} team
 * @property {number} [own] The colour of the player who is looking.
 */

export const NOBODY = ".";

/** @param {number} colour */
export const authorCode = (colour) => colour.toString(32);

/**
 * Whatever shows before the server has answered is the player's own doing.
 * @param {string} codes
 * @param {string} known The cells that they are for.
 * @param {string} cells
 * @param {number} own
 */
export function withOwnMoves(codes, known, cells, own) {
  if (cells === known) return codes;
  return codes.replace(/./g, (code, cell) => {
    if (cells[cell] === known[cell]) return code;
    return cells[cell] === COVERED ? NOBODY : authorCode(own);
  });
}

/**
 * The name is the square's description, so that its label reads as on any other board.
 * @param {HTMLElement} square
 * @param {string} code
 * @param {Authors} authors
 */
export function drawAuthor(square, code, { team, own }) {
  const colour = Number.parseInt(code, 32);
  const name = team.find((player) => player.colour === colour)?.name;
  const isOwn = colour === own;
  if (code !== NOBODY) tint(square, colour);
  setAttribute(square, "data-author", code === NOBODY ? null : isOwn ? "own" : "other");
  const byName = name && t("review.made_by", { name: plainName(name) });
  setAttribute(square, "aria-description", isOwn ? t("board.by_you") : byName);
}
