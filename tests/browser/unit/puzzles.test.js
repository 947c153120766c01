import {
  isTimed,
  keepPatternTimes,
  MOST_TIMED_GAMES,
  patternTimesItem,
} from "../../../services/gateway/minedash_gateway/web/js/device/history/pattern-times.js";
import { isKeptPuzzle } from "../../../services/gateway/minedash_gateway/web/js/device/learning/puzzle-checks.js";
import {
  duePuzzles,
  keepPuzzles,
  MOST_PUZZLE_BYTES,
  MOST_PUZZLES,
  MOST_UNTRIED,
  puzzlesItem,
} from "../../../services/gateway/minedash_gateway/web/js/device/learning/puzzles.js";
import {
  afterAnswer,
  daysToWait,
  UNTRIED,
} from "../../../services/gateway/minedash_gateway/web/js/device/learning/schedule.js";
import {
  comingBack,
  nextRun,
  recordAnswer,
} from "../../../services/gateway/minedash_gateway/web/js/learn/own/deck.js";
import { mirrored } from "../../../services/gateway/minedash_gateway/web/js/learn/own/mirror.js";
import { noteFor } from "../../../services/gateway/minedash_gateway/web/js/learn/own/words.js";
import {
  learningPart,
  patternTimesPart,
  puzzlesPart,
} from "../../../services/gateway/minedash_gateway/web/js/stats/backup/learning-parts.js";
import { costliestPattern } from "../../../services/gateway/minedash_gateway/web/js/stats/pattern-costs.js";
import { equal, test } from "./harness.js";

const STEP = { known: [], shared: [], mines: [], safe: [], pattern: "one_number" };
const FIND_MINE = {
  ...STEP,
  numbers: [7],
  mines: [1],
  rule: "needs_all",
  params: { number: 1, count: 0 },
};
const FIND_SAFE = {
  ...STEP,
  numbers: [5],
  known: [1],
  safe: [0],
  rule: "complete",
  params: { number: 1, count: 1 },
};
const CELLS = `..10011100${"0".repeat(20)}`;
const HIT = {
  puzzle: {
    width: 5,
    cells: CELLS,
    safe: [0],
    mines: [1],
    steps: [FIND_MINE, FIND_SAFE],
    pattern: "one_number",
  },
  cause: "hit",
  at_ms: 900,
  cell: 1,
  mistake: [FIND_MINE],
  stalled_ms: 0,
};
const STALL = { ...HIT, cause: "stall", cell: null, mistake: [], stalled_ms: 9200 };

/** In a March whose 28th is when Europe's clocks change. */
const day = (date, hour = 12) => new Date(2027, 2, date, hour).getTime();
const game = (number) => ({ id: `game-${number}`, at: day(1) + number, mines: 1 });
const kept = () => puzzlesItem.read().kept;
const idsOf = (puzzles) => puzzles.map(({ id }) => id);

function learn(id) {
  for (let turn = 0; turn < 6; turn++) {
    recordAnswer(
      kept().find((each) => each.id === id),
      true,
      day(1 + 40 * turn),
    );
  }
}

test("a puzzle comes back at longer gaps while it is right, and then is learnt", () => {
  const gaps = [];
  for (let at = UNTRIED; at; at = afterAnswer(at, true, day(1))) gaps.push(daysToWait(at, day(1)));
  equal(gaps, [0, 1, 3, 7, 16, 35]);
});

test("a wrong answer puts a puzzle back to a day", () => {
  const schedule = { answers: 5, answered_at: day(1), gap_days: 35 };
  equal(afterAnswer(schedule, false, day(36)), { answers: 6, answered_at: day(36), gap_days: 1 });
});

test("a puzzle answered in the evening is ready all through the next day", () => {
  const schedule = afterAnswer(UNTRIED, true, day(27, 21));
  const times = [day(27, 23), day(28, 0), day(28, 20), day(90)];
  equal(
    times.map((now) => daysToWait(schedule, now)),
    [1, 0, 0, 0],
  );
});

test("a puzzle answered by a clock that was years ahead is ready", () => {
  equal(daysToWait(afterAnswer(UNTRIED, true, day(4000)), day(1)), 0);
});

test("a game gives its puzzles once, and neither restarts nor revives one", () => {
  keepPuzzles(game(1), [HIT, STALL]);
  learn("game-1.0");
  recordAnswer(kept()[0], true, day(1));
  keepPuzzles(game(1), [HIT, STALL]);
  equal(
    [idsOf(kept()), duePuzzles(day(1)).length, duePuzzles(day(2)).length],
    [["game-1.1"], 0, 1],
  );
});

test("a puzzle that two tabs answer moves on once", () => {
  keepPuzzles(game(1), [HIT]);
  const [asked] = nextRun(day(1));
  for (const _tab of [1, 2]) recordAnswer(asked, true, day(1));
  equal(comingBack(kept(), day(1)), [{ days: 1, count: 1 }]);
});

test("untried stalls push out older ones, but no hit and none that is being learnt", () => {
  keepPuzzles(game(0), [HIT, STALL, STALL]);
  recordAnswer(kept()[1], true, day(1));
  for (let number = 1; number <= MOST_UNTRIED; number++) keepPuzzles(game(number), [STALL]);
  equal(idsOf(kept().slice(MOST_UNTRIED)), ["game-0.0", "game-0.1"]);
});

test("past the bound in number, the oldest puzzle goes", () => {
  for (let number = 0; number <= MOST_PUZZLES; number++) {
    keepPuzzles(game(number), [HIT]);
    recordAnswer(kept()[0], true, day(1));
  }
  equal([kept().length, kept().at(-1).id], [MOST_PUZZLES, "game-1.0"]);
});

test("long proofs keep to the bound in bytes", () => {
  const steps = Math.floor((0.4 * MOST_PUZZLE_BYTES) / JSON.stringify(FIND_MINE).length);
  const long = { ...HIT, mistake: Array(steps).fill(FIND_MINE) };
  for (const number of [1, 2, 3]) keepPuzzles(game(number), [long]);
  equal(idsOf(kept()), ["game-3.0", "game-2.0"]);
});

test("a run is ten at most: new hits, those that have come back, and then the rest", () => {
  keepPuzzles(game(1), [HIT, STALL, STALL, STALL]);
  for (const [index, date] of [
    [1, 2],
    [2, 1],
    [3, 3],
  ])
    recordAnswer(kept()[index], true, day(date));
  keepPuzzles(game(2), Array(12).fill(STALL));
  const run = idsOf(nextRun(day(3)));
  equal([run.length, run.slice(0, 4)], [10, ["game-1.0", "game-1.2", "game-1.1", "game-2.0"]]);
});

test("a mirrored puzzle takes its answer, its proof and its mistake with it", () => {
  const seen = [0, 1, 2, 3].map((turn) => {
    const { puzzle, cell, mistake } = mirrored(HIT, turn);
    const [, last] = puzzle.steps;
    equal([last.safe, last.known, mistake[0].mines], [puzzle.safe, [cell], puzzle.mines]);
    equal(
      [puzzle.safe[0], cell, last.numbers[0]].map((at) => puzzle.cells[at]),
      [".", ".", "1"],
    );
    return puzzle.safe[0];
  });
  equal(seen, [0, 4, 25, 29]);
});

test("a puzzle's note says what happened and when, and the total only if the proof needs it", () => {
  const byTotal = {
    ...HIT.puzzle,
    cells: CELLS.replace("..", ".F"),
    steps: [{ ...FIND_SAFE, rule: "total_safe" }],
  };
  const notes = [
    noteFor({ ...game(1), ...STALL }, day(2)),
    noteFor({ ...game(1), ...HIT }, day(-400)),
    noteFor({ ...game(1), ...HIT, mines: 3, puzzle: byTotal }, day(4)),
  ];
  equal(notes, [
    "You stalled here for 9 seconds yesterday",
    "You hit a mine here today",
    "You hit a mine here 3 days ago · 2 mines are left to find",
  ]);
});

test("a puzzle that could not be shown or answered is not believed", () => {
  keepPuzzles(game(1), [HIT]);
  const [sound] = kept();
  const steps = [
    { numbers: [] },
    { known: [30] },
    { safe: [1] },
    { rule: "constructor" },
    { pattern: "x" },
    { params: null },
  ];
  const puzzles = [
    { width: 0 },
    { width: 7 },
    { cells: 30 },
    { safe: [] },
    { safe: [0, 2] },
    { steps: [] },
    { steps: [null] },
  ];
  const damage = [
    ...[{ puzzle: null }, { gap_days: 9999 }, { at: 1e18 }, { cause: "x" }, { mistake: [{}] }],
    ...[...puzzles, ...steps.map((step) => ({ steps: [{ ...FIND_SAFE, ...step }] }))].map(
      (part) => ({ puzzle: { ...HIT.puzzle, ...part } }),
    ),
  ];
  equal(isKeptPuzzle(sound), true);
  equal(
    damage.filter((part) => isKeptPuzzle({ ...sound, ...part })),
    [],
  );
});

test("an import takes the later schedule, and what either device has learnt stays learnt", () => {
  keepPuzzles(game(1), [HIT, STALL, STALL]);
  const earlier = puzzlesPart.gather();
  learn("game-1.0");
  recordAnswer(kept()[0], true, day(1));
  const later = puzzlesPart.gather();
  puzzlesPart.merge(earlier);
  equal(puzzlesPart.gather(), later);
  puzzlesItem.write(earlier);
  puzzlesPart.merge(later);
  equal(puzzlesPart.gather(), later);
});

test("an import keeps the further of each lesson, and the better rush", () => {
  learningPart.merge({
    offered: true,
    first_lesson: true,
    solved: { one_one: 5, one_two: 1 },
    rush_best: 3,
  });
  learningPart.merge({
    offered: false,
    first_lesson: false,
    solved: { one_one: 2, one_two: 4, x: 1 },
    rush_best: 9,
  });
  equal(learningPart.gather(), {
    offered: true,
    first_lesson: true,
    solved: { one_one: 5, one_two: 4 },
    rush_best: 9,
  });
});

test("pattern times are those of the latest games, played here or imported", () => {
  for (let number = 1; number <= MOST_TIMED_GAMES + 1; number++) keepPatternTimes(game(number), []);
  equal([isTimed("game-1"), isTimed("game-2")], [false, true]);
  patternTimesPart.merge([0, 30, 99].map((number) => ({ ...game(number), times: [] })));
  equal(
    [patternTimesItem.read().length, ...[0, 2, 3, 99].map((number) => isTimed(`game-${number}`))],
    [MOST_TIMED_GAMES, false, false, true, true],
  );
});

/** So many games, each with these `[count, lost_ms]`. */
function costliest(games, costs) {
  const times = Object.entries(costs).map(([pattern, [count, lost_ms]]) => ({
    pattern,
    count,
    lost_ms,
  }));
  return costliestPattern(Array(games).fill({ times }));
}

test("the costliest pattern is neither just the commonest nor just the slowest", () => {
  const costs = { one_number: [40, 12_000], one_two: [4, 8000], one_two_one: [1, 4000] };
  equal(costliest(5, costs), {
    lesson: "one_two",
    count: 20,
    eachMs: 2000,
    oneNumberMs: 300,
    games: 5,
  });
});

test("one number costs most only when no other pattern is slower", () => {
  equal(costliest(5, { one_number: [40, 40_000], one_two: [4, 3000] }).lesson, "one_number");
});

test("no pattern is blamed on few games, few positions or little time", () => {
  equal(costliest(2, { one_two: [9, 30_000] }), null);
  equal(costliest(4, { one_two: [1, 9000] }), null);
  equal(costliest(5, { one_number: [40, 100], one_two: [4, 400] }), null);
});
