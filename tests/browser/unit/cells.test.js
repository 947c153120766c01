import {
  actionFor,
  predict,
} from "../../../services/gateway/minedash_gateway/web/js/board/cells.js";
import { equal, test } from "./harness.js";

test("marks go round through a question mark only if that is on", () => {
  const marks = (questionMarks) =>
    [0, 1, 2].map((cell) => actionFor("mark", cell, { cells: ".F?", width: 3, questionMarks }));
  equal(marks(true), ["flag", "question", "unmark"]);
  equal(marks(false), ["flag", "unmark", "unmark"]);
});

test("a tap never uncovers a flag, and in flag mode it marks", () => {
  const taps = (flagMode) =>
    [0, 1].map((cell) => actionFor("tap", cell, { cells: ".F", width: 2, flagMode }));
  equal(taps(false), ["uncover", null]);
  equal(taps(true), ["flag", "unmark"]);
});

test("a number chords when its flags are all there, and so does a blank", () => {
  const chord = (cells) => actionFor("chord", 1, { cells, width: 3 });
  equal(["F1.", ".1.", "F1F", "00."].map(chord), ["chord", null, null, "chord"]);
});

test("an unanswered flag counts for the chord after it", () => {
  const pending = [
    { action: "flag", cell: 0 },
    { action: "chord", cell: 1 },
    { action: "flag", cell: 2 },
  ];
  equal(predict(".1.", 3, pending), { cells: "F1.", uncovering: [2] });
});

const uncover = (cell) => ({ action: "uncover", cell });

test("a square that was sent ahead opens at once, and any other waits", () => {
  const lookahead = { ahead: "2....", openingsLiftFlags: true };
  const after = predict(".1...", 5, [uncover(0), uncover(4)], lookahead);
  equal(after, { cells: "21...", uncovering: [4] });
});

test("an opening that was sent ahead lifts a flag in a race, and stops at it in classic", () => {
  const after = (openingsLiftFlags) =>
    predict("1.?F...", 7, [uncover(1)], { ahead: ".00001.", openingsLiftFlags }).cells;
  equal([after(true), after(false)], ["100001.", "100F..."]);
});

test("a chord opens what was sent ahead, and waits for the rest", () => {
  const lookahead = { ahead: "..2...", openingsLiftFlags: true };
  const after = predict("F1.11.", 3, [{ action: "chord", cell: 1 }], lookahead);
  equal(after, { cells: "F1211.", uncovering: [5] });
});

test("a flagged square stays covered, though it was sent ahead", () => {
  const after = predict("F1", 2, [uncover(0)], { ahead: "1.", openingsLiftFlags: true });
  equal(after, { cells: "F1", uncovering: [] });
});

test("an unanswered chord is taken back once its flags are not those that were seen", () => {
  const chord = [{ action: "chord", cell: 1, flags: [0] }];
  equal(predict("F1.", 3, chord).uncovering, [2]);
  equal(predict(".1F", 3, chord).uncovering, []);
});
