import { keyTo } from "../../../services/gateway/minedash_gateway/web/js/proof/key.js";
import { marksAfter } from "../../../services/gateway/minedash_gateway/web/js/proof/marks.js";
import { proofSteps } from "../../../services/gateway/minedash_gateway/web/js/proof/steps.js";
import { stepText } from "../../../services/gateway/minedash_gateway/web/js/proof/words.js";
import { equal, test } from "./harness.js";

const step = (rule, pattern, fields) => ({
  ...{ rule, pattern, params: {}, numbers: [], known: [], shared: [], mines: [], safe: [] },
  ...fields,
});

const BOARD = { width: 4, cells: ["....", "1231", "11.1"].join("") };
const FIRST = step("needs_all", "one_number", {
  numbers: [9],
  mines: [10],
  params: { number: 1, count: 0 },
});
const REDUCED = step("shared", "reduced_one_two", {
  ...{ numbers: [5, 6], known: [10], shared: [1, 2], mines: [3], safe: [0] },
});
const marked = (steps, position = BOARD) => Object.fromEntries(marksAfter(steps, position));

function cardOf(steps, setting) {
  const heard = [];
  const card = proofSteps({ onChange() {}, say: (text) => heard.push(text) });
  card.show(steps, { ...BOARD, ...setting });
  const read = (part) => card.el.querySelector(`.proof-${part}`).textContent;
  const press = (name) => card.el.querySelector(`[aria-label="${name}"]`).click();
  return { card, heard, read, press };
}

test("a step marks its squares, and a reduced number what it still needs", () => {
  equal(marked([FIRST]), { 9: "evidence", 10: "mine" });
  const rest = { 0: "safe", 1: "shared", 2: "shared", 3: "mine" };
  equal(marked([FIRST, REDUCED]), { ...rest, 5: 1, 6: 2, 10: "known" });
});

test("an earlier step's mine stays known, though this step does not use it", () => {
  equal(marked([FIRST, { ...REDUCED, known: [] }])[10], "known");
});

test("a square that has been opened since loses its mark", () => {
  equal(marked([REDUCED], { width: 4, cells: `1${BOARD.cells.slice(1)}` })[0], undefined);
});

test("the key has each mark once, with every look that it has on the board", () => {
  const marks = new Map(["known", "known", "known", "safe", 1, 2].map((m, cell) => [cell, m]));
  const looks = ({ name, samples }) => `${name} ${samples.map(({ shown }) => shown).join("")}`;
  equal(keyTo(marks, ".FFF23", "The move").map(looks), [
    "The move .",
    "Known mine .F",
    "Wrong flag F",
    "Still needs 2",
  ]);
});

test("a reduced pattern says what is taken away, and counts what is left", () => {
  equal(stepText(REDUCED, BOARD).split(". "), [
    "Minus known mines, 2\u20113 is 1\u20112",
    "The 3 still needs 2 mines but can share only 1 with the 2, so any square it does not share is a mine",
    "The shared mine completes the 2, so any other square beside it is safe.",
  ]);
});

test("two numbers of a kind go by their places", () => {
  const opening = (numbers) =>
    stepText(step("shared", "one_one", { numbers }), BOARD).match(/\w+ 1(?= still needs|\.)/g);
  equal(opening([8, 9]), ["right 1", "left 1"]);
  equal(opening([8, 4]), ["upper 1", "lower 1"]);
});

test("a number with known mines asks only for the rest", () => {
  const rest = { ...FIRST, numbers: [6], known: [10], params: { number: 3, count: 1 } };
  equal(
    stepText(rest, BOARD),
    "The 3 needs 2 more mines and has only 2 squares left, so each is a mine.",
  );
});

test("a proof by the mine total says first how many are left", () => {
  const total = step("total_safe", "many_numbers", { params: { count: 3, mines_left: 1 } });
  equal(stepText(total, BOARD).split(", ")[0], "1 mine is left to find. With that total");
});

test("the card goes forward, back and to the end, and never beyond", () => {
  const { card, read, press } = cardOf([FIRST, FIRST, FIRST, REDUCED]);
  const back = () => press("Previous step");
  const counts = [back, card.next, back, () => press("Last step"), card.next].map((go) => {
    go();
    return read("count");
  });
  equal(counts, ["1 of 4", "2 of 4", "1 of 4", "4 of 4", "4 of 4"]);
  equal([card.isAtEnd(), read("name")], [true, "Reduced 1-2"]);
});

test("a screen reader hears a step with the places of its squares", () => {
  equal(cardOf([FIRST, REDUCED]).heard, [
    `Step 1 of 2: One number. ${stepText(FIRST, BOARD)} ` +
      "Proves it: Row 3, column 2. Mine: Row 3, column 3.",
  ]);
});

test("a proof by a rule that is not known is told in the server's words", () => {
  const newer = { ...REDUCED, rule: "newer", pattern: "newer" };
  const { card, read } = cardOf([FIRST, newer], { reason: "Because." });
  equal([read("name"), read("sentence"), card.isAtEnd()], ["", "Because.", true]);
});
