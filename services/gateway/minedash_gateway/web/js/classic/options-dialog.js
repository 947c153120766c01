import { classicOptions } from "../device/choices.js";
import { bestTime } from "../device/history/best-times.js";
import { h, setContent } from "../lib/dom.js";
import { formatTime, SIZES, sizeName } from "../lib/format.js";
import { t } from "../lib/text.js";
import { toggle } from "../ui/controls.js";
import { openSettings } from "../ui/settings/dialog.js";
import { bestTimeKey } from "./game.js";

/** @import {ClassicGame} from "./game.js" */

const GAMES = [false, true].map(bestTimeKey);
const TIMED_SIZES = /** @type {const} */ ([...SIZES, "beginner"]);
const CONTROLS = [
  [t("classic.controls.uncover"), t("classic.controls.uncover_how")],
  [t("classic.controls.flag"), t("classic.controls.flag_how")],
  [t("classic.controls.chord"), t("classic.controls.chord_how")],
  [t("classic.new_game"), t("classic.controls.new_game_how")],
];

/** @param {ClassicGame} game */
export function openOptions(game) {
  const controls = CONTROLS.flatMap(([deed, how]) => [h("dt", {}, deed), h("dd", {}, how)]);
  const noGuess = noGuessToggle(game);
  const dialog = openSettings({
    title: t("classic.options"),
    first: [noGuess.el, bestTimes()],
    last: [h("dl", { class: "classic-controls" }, ...controls)],
  });
  // The server may yet refuse, and the switch then goes back.
  dialog.addEventListener("close", game.subscribe(noGuess.draw));
}

/**
 * A board that has been played on is kept, and the note then says that it is of the other kind.
 * @param {ClassicGame} game
 */
function noGuessToggle(game) {
  const note = t("classic.no_guess_note");
  const { el, input } = toggle(t("classic.no_guess"), note, (no_guess) => {
    if (game.isUnplayed) game.restart({ no_guess });
    else classicOptions.change({ no_guess });
    draw();
  });
  const pending = h("small", { class: "outcome warning", "aria-live": "polite" });

  function draw() {
    const { view } = game.state;
    input.checked = classicOptions.state.no_guess;
    const isLater = view && view.no_guess !== input.checked;
    setContent(pending, isLater && t("classic.from_next_game"));
  }

  draw();
  return { el: h("div", {}, el, pending), draw };
}

function bestTimes() {
  const titles = [t("classic.best_times"), t("classic.with_guesses"), t("classic.no_guess")];
  const head = h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)));
  const rows = TIMED_SIZES.map((size) => {
    const times = GAMES.map((game) => bestTime(game, size));
    const cells = times.map((ms) => h("td", {}, ms === null ? "–" : formatTime(ms, 2)));
    return h("tr", {}, h("th", { scope: "row" }, sizeName(size)), ...cells);
  });
  return h("table", { class: "best-times card" }, h("thead", {}, head), h("tbody", {}, ...rows));
}
