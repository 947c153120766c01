import { createBoard } from "../board/board.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../ui/dialog.js";

/** @import {Picture} from "../board/board.js" */

/** @type {{title: string, text: string, picture: Picture}[]} */
const LESSONS = [
  {
    title: "Be first to clear the board",
    text: "Everyone gets the same one. A number counts the mines on the eight squares round it.",
    picture: { width: 4, cells: "001F00110000" },
  },
  {
    title: "Never guess",
    text: "The numbers always prove some square safe. Tap it. Hold or right-click to flag a mine.",
    picture: {
      width: 4,
      cells: "1F..11210000",
      highlights: new Map([
        [5, "evidence"],
        [2, "safe"],
      ]),
    },
  },
  {
    title: "Tap numbers to go faster",
    text: "Once a number has all its flags, tapping it opens the rest of its neighbours.",
    picture: {
      width: 4,
      cells: ".F...1......",
      uncovering: [0, 2, 4, 6, 8, 9, 10],
      highlights: new Map([[5, "tapped"]]),
    },
  },
  {
    title: "Mines cost you",
    text: "A hit freezes you while the clock runs, or puts you out. The host decides which.",
    picture: { width: 4, cells: "01*.01110000" },
  },
];

/**
 * A board as decoration.
 * @param {Picture} picture
 */
export function illustration(picture) {
  const board = createBoard({ label: "Example" });
  board.draw(picture);
  return h("div", { class: "illustration", "aria-hidden": true }, board.el);
}

export function openHowToPlay() {
  const lessons = LESSONS.map(({ title, text, picture }) =>
    h("li", {}, illustration(picture), h("div", {}, h("h3", {}, title), h("small", {}, text))),
  );
  const keys = "Keyboard: arrows move, Enter uncovers, F or Space flags, Escape pauses.";
  openDialog("How to play", h("ol", { class: "lessons" }, ...lessons), h("small", {}, keys));
}
