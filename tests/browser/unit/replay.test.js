import { Replay } from "../../../services/gateway/minedash_gateway/web/js/review/replay.js";
import { equal, test } from "./harness.js";

const step = (at_ms, action, cell, shown, fields) => ({
  ...{ at_ms, action, cell, changes: [[cell, shown]] },
  ...{ mines: [], verdict: null, proof: 0, move_proof: null, ...fields },
});

const REVIEW = {
  start_ms: 1000,
  end_ms: 20_000,
  start_cells: "1.....",
  start_proof: 0,
  proofs: ["Easiest.", "This one.", "A mine."].map((reason) => ({ reason })),
  proof_steps: [{ rule: "needs_all" }, { rule: "complete" }],
  steps_of_proofs: [[1], [0, 1], [0]],
  steps: [
    step(2000, "uncover", 1, "1", { verdict: "proved", move_proof: 1 }),
    step(2000, "flag", 2, "F"),
    step(3000, "uncover", 3, "2", { verdict: "guess" }),
    step(15_000, "uncover", 4, "*", { verdict: "mistake", move_proof: 2, mines: [4], proof: null }),
  ],
  stalls: [{ from_ms: 3000, to_ms: 15_000 }],
};
const replay = new Replay(REVIEW, { status: "out", uncovered_count: 3 });
const before = (move) => replay.view(replay.afterMoves(move - 1));

test("a time leads to the moves made by then, and stays within the game", () => {
  equal(replay.atTime(0), { ms: 1000, movesMade: 0 });
  equal(replay.atTime(2500), { ms: 2500, movesMade: 2 });
  equal(replay.atTime(99_000), { ms: 20_000, movesMade: 4 });
});

test("moves that share a millisecond are stepped through one by one", () => {
  equal(
    [1, 2, 3].map((move) => before(move).cells),
    ["1.....", "11....", "11F..."],
  );
});

test("the replay is over only at the game's end", () => {
  equal(
    [4, 5].map((moves) => replay.isOver(replay.afterMoves(moves))),
    [false, true],
  );
  equal(before(5).note, "A mine ended the game.");
});

test("a safe move is marked, and explained by its own proof", () => {
  const { move, headline, proof } = before(1);
  equal([move, headline, proof.reason], [1, "Move 1 of 4 is provably safe.", "This one."]);
  equal(proof.steps, REVIEW.proof_steps);
});

test("a flag is given no proof of some other square", () => {
  equal([before(2).move, before(2).proof, before(2).note], [2, null, ""]);
});

test("a guess is shown beside a move that was safe", () => {
  const { isWarning, note, proof } = before(3);
  equal([isWarning, note, proof.reason], [true, "A safe square could be proved.", "Easiest."]);
});

test("a hit on a proven mine is a mistake, with the proof", () => {
  equal([before(4).isMistake, before(4).proof.reason], [true, "A mine."]);
});

test("guesses, stalls and hits are listed in order, a move's just before it is made", () => {
  const moments = replay.moments().map(({ kind, movesMade }) => `${kind} ${movesMade}`);
  equal(moments, ["guess 2", "stall 3", "hit 3"]);
});
