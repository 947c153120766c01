import { neighbours } from "../../../services/gateway/minedash_gateway/web/js/board/cells.js";
import {
  isProvedBySteps,
  judge,
  stepsFor,
} from "../../../services/gateway/minedash_gateway/web/js/learn/answer.js";
import { exampleOf } from "../../../services/gateway/minedash_gateway/web/js/learn/course/examples.js";
import {
  RUSH_MS,
  Rush,
} from "../../../services/gateway/minedash_gateway/web/js/learn/rush/rules.js";
import { puzzleSupply } from "../../../services/gateway/minedash_gateway/web/js/learn/supply.js";
import { LESSONS } from "../../../services/gateway/minedash_gateway/web/js/protocol/constants.js";
import { equal, test } from "./harness.js";

const step = (mines, safe = []) => ({ mines, safe });
const PUZZLE = { safe: [1, 2], mines: [3, 4], steps: [step([3]), step([], [1])] };
const RIGHT = judge(PUZZLE, 1);

/** Every set of mines that fits the numbers. */
function layouts({ cells, width }) {
  const all = [...cells].map((_, cell) => cell);
  const covered = all.filter((cell) => ".F".includes(cells[cell]));
  const numbers = all.filter((cell) => !covered.includes(cell));
  const round = (cell, mines) => neighbours(cells, width, cell).filter((n) => mines.includes(n));
  return Array.from({ length: 2 ** covered.length }, (_, bits) =>
    covered.filter((_, index) => (bits >> index) & 1),
  ).filter((mines) => numbers.every((cell) => String(round(cell, mines).length) === cells[cell]));
}

/** A supply that is sent these in turn, where null is a failure. */
function supplyOf(...answers) {
  const asked = [];
  const supply = puzzleSupply(async (lesson) => {
    asked.push(lesson);
    const cells = answers.shift();
    if (!cells) throw new Error("unreachable");
    return { cells };
  });
  return { asked, take: async (...lessons) => (await supply.take(...lessons)).cells };
}

test("any safe square is right, and a mine is told from a square that nothing proves", () => {
  const outcomes = [1, 2, 3, 5, null].map((cell) => judge(PUZZLE, cell).outcome);
  equal(outcomes, ["right", "right", "mine", "unproved", "shown"]);
  equal([isProvedBySteps(PUZZLE, 1), isProvedBySteps(PUZZLE, 2)], [true, false]);
});

test("a mistake that is made again is proved first, and no mine is proved twice", () => {
  const mistake = { cell: 4, steps: [step([3]), step([4])] };
  equal(stepsFor(PUZZLE, judge(PUZZLE, 4), mistake), [step([3]), step([4]), step([], [1])]);
  equal(stepsFor(PUZZLE, judge(PUZZLE, 3), mistake), PUZZLE.steps);
});

test("a tapped mine that the proof passes by gets a step of its own, if one number shows it", () => {
  const puzzle = { ...PUZZLE, width: 5, cells: "........3F", steps: [step([], [1])] };
  equal(stepsFor(puzzle, judge(puzzle, 4)), puzzle.steps);
  const full = { ...puzzle, cells: "..1....23F" };
  const [{ numbers, known, mines }, last] = stepsFor(full, judge(full, 4));
  equal([numbers, known, mines, last], [[8], [9], [3, 4], step([], [1])]);
});

test("what each worked example claims holds however its mines lie", () => {
  for (const lesson of LESSONS) {
    const example = exampleOf(lesson);
    const fitting = layouts(example);
    const holds = ({ known, mines, safe }, layout) =>
      [...known, ...mines].every((cell) => layout.includes(cell)) &&
      !safe.some((cell) => layout.includes(cell));
    const isSound = fitting.every((layout) => example.steps.every((each) => holds(each, layout)));
    equal([lesson, fitting.length > 0, isSound], [lesson, true, true]);
  }
});

test("the following puzzle is fetched ahead, and only once", async () => {
  const { asked, take } = supplyOf("a", "b", "c");
  equal(await take("one_one", "one_two"), "a");
  equal(asked, ["one_one", "one_two"]);
  equal(await take("one_two"), "b");
  equal(asked, ["one_one", "one_two", "one_two"]);
});

test("a repeated puzzle is passed over", async () => {
  const { take } = supplyOf("a", "a", "b");
  equal([await take("one_one"), await take("one_one")], ["a", "b"]);
});

test("a puzzle that could not be fetched ahead is asked for again when it is needed", async () => {
  const { take } = supplyOf("a", null, "b");
  equal([await take("one_one"), await take("one_one")], ["a", "b"]);
  equal(await take("one_one").catch(({ message }) => message), "unreachable");
});

test("a rush goes through the lessons, and then mixes the hard ones as it foretold", () => {
  const rolls = [0, 0.99, 0.5];
  const rush = new Rush(() => rolls.shift());
  const [asked, foretold] = [[], []];
  while (asked.length < 20) {
    asked.push(rush.lesson());
    foretold.push(rush.lesson(1));
    rush.record(PUZZLE, RIGHT, 0);
  }
  equal(asked, [...LESSONS.flatMap((lesson) => [lesson, lesson]), LESSONS[4], LESSONS[8]]);
  equal(foretold.slice(0, -1), asked.slice(1));
});

test("a rush's clock runs only while a puzzle is shown", () => {
  const rush = new Rush();
  rush.startClock(5000);
  equal(rush.leftMs(6000), RUSH_MS - 1000);
  rush.record(PUZZLE, RIGHT, 7000);
  rush.startClock(60_000);
  rush.stopClock(61_000);
  equal(rush.leftMs(999_000), RUSH_MS - 3000);
});

test("an answer after a rush's time is up counts for nothing", () => {
  const rush = new Rush();
  rush.startClock(0);
  equal([rush.isOver(RUSH_MS - 1), rush.isOver(RUSH_MS)], [false, true]);
  rush.record(PUZZLE, RIGHT, RUSH_MS);
  equal(rush.score, 0);
});

test("the third miss of any kind ends a rush", () => {
  const rush = new Rush();
  const over = [3, 1, 5, null].map((cell) => {
    rush.record(PUZZLE, judge(PUZZLE, cell), 0);
    return rush.isOver(0);
  });
  equal([over, rush.score], [[false, false, false, true], 1]);
});
