import { createBoard } from "../board/board.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { openDialog } from "../ui/dialog.js";

/** @import {Picture} from "../board/board.js" */

/** @type {{title: string, text: string, picture: Picture}[]} */
const LESSONS = [
  {
    title: t("how_to_play.goal_title"),
    text: t("how_to_play.goal"),
    picture: { width: 4, cells: "001F00110000" },
  },
  {
    title: t("how_to_play.logic_title"),
    text: t("how_to_play.logic"),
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
    title: t("how_to_play.chord_title"),
    text: t("how_to_play.chord"),
    picture: {
      width: 4,
      cells: ".F...1......",
      uncovering: [0, 2, 4, 6, 8, 9, 10],
      highlights: new Map([[5, "tapped"]]),
    },
  },
  {
    title: t("how_to_play.mines_title"),
    text: t("how_to_play.mines"),
    picture: { width: 4, cells: "01*.01110000" },
  },
  {
    title: t("how_to_play.ways_title"),
    text: t("how_to_play.ways"),
    picture: { width: 4, cells: "F11F11110000" },
  },
];

/**
 * A board as decoration.
 * @param {Picture} picture
 */
export function illustration(picture) {
  const board = createBoard({ label: t("how_to_play.example") });
  board.draw(picture);
  return h("div", { class: "illustration", "aria-hidden": true }, board.el);
}

export function openHowToPlay() {
  const lessons = LESSONS.map(({ title, text, picture }) =>
    h("li", {}, illustration(picture), h("div", {}, h("h3", {}, title), h("small", {}, text))),
  );
  const keys = t("how_to_play.keys");
  openDialog(
    t("how_to_play.title"),
    h("ol", { class: "lessons" }, ...lessons),
    h("small", {}, keys),
  );
}
