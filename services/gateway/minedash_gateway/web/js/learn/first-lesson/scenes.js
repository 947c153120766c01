/** The first lesson's boards, in order. */

/**
 * @typedef {object} Scene
 * @property {"count" | "mine" | "safe" | "chord" | "hit" | "clear"} name
 * @property {number} width
 * @property {string} start What the player sees.
 * @property {string} answer Every number and mine.
 * @property {number[]} numbers The squares that it teaches by, in order. With none, any will do.
 */

/**
 * @param {Scene["name"]} name
 * @param {number[]} numbers
 * @param {string[]} rows Each has a row of the start, and the same row of the answer.
 * @returns {Scene}
 */
function scene(name, numbers, rows) {
  const halves = rows.map((row) => row.split(" "));
  const [start, answer] = [0, 1].map((side) => halves.map((row) => row[side]).join(""));
  return { name, width: halves[0][0].length, start, answer, numbers };
}

// biome-ignore format: pictures
export const SCENES = [
  scene("count", [6, 7, 8], [
    "..M.M 01*2*",
    "..... 01232",
    "...M. 001*1",
  ]),
  scene("mine", [6, 8], [
    "00000 00000",
    "11122 11122",
    ".11.. *11**",
  ]),
  scene("safe", [6, 7], [
    "00000 00000",
    "11111 11111",
    "1F... 1*11*",
  ]),
  scene("chord", [7], [
    "111.. 1111*",
    "1F1.. 1*122",
    "11... 1111*",
  ]),
  scene("hit", [6], [
    "00000 00000",
    "01121 01121",
    "01... 01*2*",
  ]),
  scene("clear", [], [
    "00000 00000",
    "01110 01110",
    "01.21 01*21",
    "02... 0223*",
    "01... 01*21",
  ]),
];
