import { Hand } from "./hand.js";
import { equal, test } from "./harness.js";

test("the arrows move the focus, and stop at the edges", () => {
  const hand = new Hand();
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowDown", "End", "PageDown"]) {
    hand.key(key, { focused: 10 });
  }
  equal(hand.intents(), ["focus 10", "focus 11", "focus 20", "focus 19", "focus 90"]);
});

test("an arrow enters the board, unless a control has the focus", () => {
  equal(new Hand({ cursor: 7 }).key("ArrowUp").intents(), ["focus 7"]);
  equal(new Hand().key("ArrowUp", { focused: "elsewhere" }).intents(), []);
});

test("Enter taps, and a key that is held down acts once", () => {
  const hand = new Hand().key("Enter", { focused: 1 }).key("Enter", { focused: 1, repeat: true });
  equal(hand.intents(), ["focus 1", "tap 1", "focus 1"]);
});

test("Space marks under the mouse, whatever has the focus, and after Shift too", () => {
  for (const focused of [1, "elsewhere", "nothing"]) {
    const hand = new Hand().point(2).key("Shift", { focused, hovered: 2 });
    equal(hand.key(" ", { focused, hovered: 2 }).intents(), ["focus 2", "mark 2"]);
  }
});

test("Space marks at the focus once the arrows have moved it", () => {
  const hand = new Hand().point(2).key("ArrowRight", { focused: 4, hovered: 2 });
  equal(hand.key(" ", { focused: 5, hovered: 2 }).intents().pop(), "mark 5");
});

test("F goes by its letter in Latin layouts, and by its place in others", () => {
  const marks = (key, code) => new Hand().key(key, { code, focused: 1 }).intents().length > 0;
  equal([marks("F", "KeyF"), marks("а", "KeyF"), marks("f", "KeyY")], [true, true, true]);
  equal([marks("u", "KeyF"), marks("п", "KeyG")], [false, false]);
});
