/** Every side at once: as tiles, or as lanes if the boards are hidden. */

import { h, keyedList } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { fitType } from "../frame.js";
import { lane } from "./lane.js";
import { tile } from "./tile.js";
import { laning, teamTiling, tiling } from "./tiling.js";

/** @import {RaceView} from "../../protocol/types.js" */
/** @import {SideSnapshot} from "./marks.js" */

const LEAST_LINED_SQUARE_PX = 9;
const LARGEST_MEMBER_REM = 1.75;

/** @param {RaceView} race */
export function arena(race) {
  const { hidden_boards: hasLanes, teams } = race;
  const list = h("ul", { class: hasLanes ? "lanes" : "tiles", "aria-label": t("race.racers") });
  list.classList.toggle("teams", teams > 0);
  const el = h("div", { class: "arena" }, list);
  const showSides = keyedList(list, ({ side }) => side.key, hasLanes ? lane : tile);
  /** @type {number[]} How many players each side that is shown has. */
  let sides = [];

  /** @param {{width: number, height: number, rem: number}} space */
  function laneSizes(space) {
    const { rows, ...sizes } = laning(sides.length, teams > 0, space);
    list.style.setProperty("--rows", String(rows));
    return sizes;
  }

  /** @param {{width: number, height: number, rem: number}} space */
  function tileSizes(space) {
    const aspect = race.width / race.height;
    const layout = teams ? teamTiling(sides, aspect, space) : tiling(sides.length, aspect, space);
    const { isCrowded, isBeside, ...sizes } = { isCrowded: false, isBeside: false, ...layout };
    list.style.setProperty("--aspect", String(aspect));
    list.classList.toggle("crowded", isCrowded);
    list.classList.toggle("beside", isBeside);
    list.classList.toggle("lined", sizes.board / race.width >= LEAST_LINED_SQUARE_PX);
    return sizes;
  }

  function arrange() {
    if (!sides.length) return;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const space = { width: el.clientWidth, height: el.clientHeight, rem };
    const { columns, ...sizes } = hasLanes ? laneSizes(space) : tileSizes(space);
    for (const [name, px] of Object.entries(sizes)) list.style.setProperty(`--${name}`, `${px}px`);
    list.style.setProperty("--columns", String(columns));
    for (const crew of list.querySelectorAll("ul")) fitType(crew, LARGEST_MEMBER_REM);
  }

  /** @param {SideSnapshot[] | null} snapshots Null while the race is covered. */
  function update(snapshots) {
    list.hidden = !snapshots;
    if (snapshots) showSides(snapshots);
    const before = sides;
    sides = snapshots?.map(({ side }) => side.members.length) ?? [];
    if (sides.join() !== before.join()) arrange();
  }

  new ResizeObserver(arrange).observe(el);
  return { el, update };
}
