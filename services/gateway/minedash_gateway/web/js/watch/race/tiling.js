/** How to share the screen between boards or lanes, so that each is as large as it can be. */

/** In ems of the tile's type, as css/watch/tiles.css has them. */
const PADDING = 1;
const NAME_AND_BAR = 3.9;
const ROOMY_WIDTH = 10;
/** The narrowest and the lowest that a tile may be, in the same ems. */
const LEAST = { width: 6.6, height: 10 };
/** A narrower board is given this much room, or its tiles would be too thin for their names. */
const NARROWEST_ASPECT = 0.6;

/**
 * @param {number} count
 * @param {number} aspect A board's width over its height.
 * @param {{width: number, height: number, rem: number}} space In pixels, as is the result.
 */
export function tiling(count, aspect, { width, height, rem }) {
  const gap = rem * (count > 12 ? 0.5 : 1);
  const choices = Array.from({ length: count }, (_, index) => {
    const rows = index + 1;
    const columns = Math.ceil(count / rows);
    const cellWidth = (width + gap) / columns - gap;
    const cellHeight = (height + gap) / rows - gap;
    const roomyType = Math.min(cellWidth / ROOMY_WIDTH, cellHeight / 13, 2.25 * rem);
    const crowdedType = Math.min(cellWidth / LEAST.width, cellHeight / LEAST.height, 1.25 * rem);
    const type = Math.max(roomyType, crowdedType);
    /** @param {number} ratio */
    const widthOf = (ratio) =>
      Math.min(cellWidth - PADDING * type, (cellHeight - NAME_AND_BAR * type) * ratio);
    const board = widthOf(aspect);
    const tile = Math.floor(Math.min(cellWidth, Math.max(board + PADDING * type, 12.5 * type)));
    const isCrowded = tile < (ROOMY_WIDTH - 0.5) * type;
    const room = widthOf(Math.max(aspect, NARROWEST_ASPECT));
    return { room, layout: { columns, gap, type, board, tile, isCrowded } };
  });
  return choices.reduce((best, choice) => (choice.room > best.room ? choice : best)).layout;
}

/** The least that a team's members get of its tile, in rems: beside its board, or below it. */
const CREW = { width: 11, height: 7, inOneColumn: 8 };

/**
 * Teams are few, so each gets a whole share of the screen, and its members what its board leaves.
 * @param {number[]} teams How many each has.
 * @param {number} aspect
 * @param {{width: number, height: number, rem: number}} space
 */
export function teamTiling(teams, aspect, { width, height, rem }) {
  const count = teams.length;
  const crewWidth = CREW.width * rem * (count === 1 && teams[0] > CREW.inOneColumn ? 2 : 1);
  const type = rem * (count > 2 ? 1.6 : 2);
  const choices = [count, Math.ceil(count / 2), 1].flatMap((columns) => {
    const rows = Math.ceil(count / columns);
    const tile = Math.floor((width + rem) / columns - rem);
    const tileHeight = Math.floor((height + rem) / rows - rem);
    const across = tile - PADDING * type;
    const down = tileHeight - NAME_AND_BAR * type;
    return [true, false].map((isBeside) => {
      const board = isBeside
        ? Math.min(across - crewWidth, down * aspect)
        : Math.min(across, (down - CREW.height * rem) * aspect);
      // A tile that is mostly empty would leave its percentage far from its name.
      const snug = Math.min(tile, Math.floor(board + 1.75 * crewWidth));
      return { columns, gap: rem, type, board, tile: snug, height: tileHeight, isBeside };
    });
  });
  return choices.reduce((best, choice) => (choice.board > best.board ? choice : best));
}

/** One more column of lanes is added past each of these. */
const LANES_PER_LAYOUT = [16, 40];

/**
 * @param {number} count
 * @param {boolean} hasTeams Whose members are listed under their lane.
 * @param {{width: number, height: number, rem: number}} space
 */
export function laning(count, hasTeams, { width, height, rem }) {
  const columns = width > height ? 1 + LANES_PER_LAYOUT.filter((most) => count > most).length : 1;
  const rows = Math.ceil(count / columns);
  const pitch = Math.min(height / rows, (hasTeams ? 24 / Math.min(count, 2) : 8) * rem);
  const track = Math.min(pitch * (hasTeams ? 0.45 : 0.86), 5.5 * rem, width / 10);
  const type = Math.min(track * 0.66, 2.25 * rem, width / columns / 26);
  return { columns, rows, pitch, track, type };
}
