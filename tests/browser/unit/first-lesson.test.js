import {
  actionFor,
  neighbours,
} from "../../../services/gateway/minedash_gateway/web/js/board/cells.js";
import {
  afterMove,
  gestureFor,
  nextAsk,
} from "../../../services/gateway/minedash_gateway/web/js/learn/first-lesson/rules.js";
import { SCENES } from "../../../services/gateway/minedash_gateway/web/js/learn/first-lesson/scenes.js";
import { equal, test } from "./harness.js";

const cellsOf = (cells) => [...cells].map((_, cell) => cell);
const where = (cells, shown) => cellsOf(cells).filter((cell) => shown.includes(cells[cell]));

function fits(cells, width, mines) {
  const round = (cell) => neighbours(cells, width, cell).filter((each) => mines.includes(each));
  return where(cells, "012345678").every((cell) => round(cell).length === Number(cells[cell]));
}

/**
 * Every way to lay the mines. Only the first board shows them all. Flags are trusted only on the
 * last, which takes a lucky one and refuses a wrong one.
 */
function layouts({ name, width }, cells) {
  const known = where(cells, name === "clear" ? "F" : "M*");
  const unknown = where(cells, name === "count" ? "" : ".F").filter((c) => !known.includes(c));
  return Array.from({ length: 2 ** unknown.length }, (_, bits) => [
    ...known,
    ...unknown.filter((_, bit) => bits & (1 << bit)),
  ]).filter((mines) => fits(cells, width, mines));
}

/** Every position that a player can reach, with the moves that are taken there. */
function positions(scene) {
  const found = new Map([[scene.start, []]]);
  for (const [cells, moves] of found) {
    for (const cell of cellsOf(cells)) {
      for (const intent of ["tap", "mark"]) {
        const action = actionFor(intent, cell, { cells, width: scene.width });
        const after = afterMove(scene, cells, { action, cell });
        if (after) moves.push({ action, cell });
        if (after && !found.has(after)) found.set(after, []);
      }
    }
  }
  return found;
}

test("the lesson's boards are true positions", () => {
  for (const { name, width, start, answer } of SCENES) {
    const untrue = cellsOf(start).filter(
      (cell) => start[cell] !== "." && start[cell].replace(/[FM]/, "*") !== answer[cell],
    );
    const unopened = where(start, "0")
      .flatMap((cell) => neighbours(start, width, cell))
      .filter((cell) => start[cell] === ".");
    equal([name, fits(answer, width, where(answer, "*")), untrue, unopened], [name, true, [], []]);
  }
  equal(where(SCENES[0].start, "M"), where(SCENES[0].answer, "*"));
});

test("each move that the lesson asks for follows from what is shown", () => {
  for (const scene of SCENES) {
    for (const cells of positions(scene).keys()) {
      const ask = nextAsk(scene, cells);
      if (!ask) continue;
      const chorded = neighbours(cells, scene.width, ask.number).filter((c) => cells[c] === ".");
      const opened = ask.action === "chord" ? chorded : ask.targets;
      const safe = ask.action === "flag" || scene.name === "hit" ? [] : opened;
      const verdicts = layouts(scene, cells).map(
        (mines) =>
          [...ask.mines, ...where(cells, "F")].every((cell) => mines.includes(cell)) &&
          !safe.some((cell) => mines.includes(cell)),
      );
      equal([cells, [...new Set(verdicts)]], [cells, [true]]);
    }
  }
});

test("the lesson takes what it asks for, and only a guided board refuses other right moves", () => {
  for (const scene of SCENES) {
    for (const [cells, moves] of positions(scene)) {
      const ask = nextAsk(scene, cells);
      const asked = ask?.targets.map((cell) => ({ action: ask.action, cell })) ?? [];
      const isAsked = ({ action, cell }) => action === ask.action && ask.targets.includes(cell);
      equal(scene.name === "clear" ? moves.filter(isAsked) : moves, asked);
    }
  }
});

test("the last board ends when it is cleared, and never with a hit or a wrong flag", () => {
  const scene = SCENES.at(-1);
  for (const cells of positions(scene).keys()) {
    const isCleared = String(where(cells, ".F")) === String(where(scene.answer, "*"));
    const wrongFlags = where(cells, "F").filter((cell) => scene.answer[cell] !== "*");
    equal([!nextAsk(scene, cells), where(cells, "*"), wrongFlags], [isCleared, [], []]);
  }
});

test("the gesture that is pictured suits the tool and the swap", () => {
  const gestures = (player) => ["uncover", "flag", "chord"].map((a) => gestureFor(a, player));
  equal(gestures({ tool: "finger" }), ["tap", "hold", "tap"]);
  equal(gestures({ tool: "finger", isSwapped: true }), ["hold", "tap", "tap"]);
  equal(gestures({ tool: "mouse", isSwapped: true }), ["click", "right_click", "click"]);
  equal(gestures({ tool: "keys" }), ["enter", "flag_key", "enter"]);
});
