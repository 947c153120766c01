import { bestTime } from "../device/best-times.js";
import { h } from "../lib/dom.js";
import { capitalise, formatTime, SIZES } from "../lib/format.js";
import { button, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { openSettings } from "../ui/settings-dialog.js";
import { changeOptions, getOptions } from "./options.js";

const GAMES = /** @type {const} */ (["classic", "classic_no_guess"]);
const CONTROLS = [
  ["Uncover", "Tap, click, or Enter. The arrow keys move."],
  ["Flag, then question mark", "Hold, right-click, or Space."],
  ["Open round a number", "Once its flags are placed: tap it, or middle-click."],
];

/** @param {() => void} onChange */
export function openOptions(onChange) {
  const note = "New boards can be cleared by logic alone, and have best times of their own";
  const noGuess = toggle("No guessing", note, (no_guess) => {
    changeOptions({ no_guess });
    onChange();
  });
  noGuess.input.checked = getOptions().no_guess;
  const controls = CONTROLS.flatMap(([deed, how]) => [h("dt", {}, deed), h("dd", {}, how)]);
  openDialog(
    "Options",
    noGuess.el,
    bestTimes(),
    h("dl", { class: "classic-controls" }, ...controls),
    button("Sound and hold time", openSettings),
  );
}

function bestTimes() {
  const titles = ["Best times", "Classic", "No guessing"];
  const head = h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)));
  const rows = SIZES.map((size) => {
    const times = GAMES.map((game) => bestTime(game, size));
    const cells = times.map((ms) => h("td", {}, ms === null ? "–" : formatTime(ms, 2)));
    return h("tr", {}, h("th", { scope: "row" }, capitalise(size)), ...cells);
  });
  return h("table", { class: "best-times card" }, h("thead", {}, head), h("tbody", {}, ...rows));
}
