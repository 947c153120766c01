import { Hand, HOLD_MS, LEFT, MIDDLE, NUMBER, RIGHT } from "./hand.js";
import { equal, test } from "./harness.js";

test("the pressed look follows the mouse, and the square under the release acts", () => {
  const hand = new Hand().press(LEFT, 1);
  equal(hand.pressed(), [1]);
  equal(hand.point(2).pressed(), [2]);
  equal(hand.intents(), []);
  equal(hand.release(LEFT, 2).intents(), ["tap 2"]);
  equal(hand.pressed(), []);
});

test("a press that leaves the board and comes back still acts", () => {
  const hand = new Hand().press(LEFT, 1).point(null);
  equal(hand.pressed(), []);
  equal(hand.point(1).release(LEFT, 1).intents(), ["tap 1"]);
});

test("a release off the board does nothing", () => {
  equal(new Hand().press(LEFT, 1).release(LEFT, null).intents(), []);
});

test("a press just short of the board counts, and one that began elsewhere does not", () => {
  equal(new Hand().press(LEFT, null).release(LEFT, 0).intents(), ["tap 0"]);
  equal(new Hand().press(LEFT, null, false).release(LEFT, 0).intents(), []);
});

test("the right button marks as it goes down, and only once", () => {
  const hand = new Hand().press(RIGHT, 1);
  equal(hand.intents(), ["mark 1"]);
  equal(hand.feed("menu", { cell: 1 }).release(RIGHT, 1).intents(), []);
});

test("a menu that Windows asks for after the release marks nothing more", () => {
  const hand = new Hand().press(RIGHT, 1).release(RIGHT, 2).feed("menu", { cell: 2 });
  equal(hand.intents(), ["mark 1"]);
});

test("a flag that overlaps a click on the number gives a flag and a chord", () => {
  const hand = new Hand().press(RIGHT, 1).press(LEFT, NUMBER);
  equal(hand.release(LEFT, NUMBER).release(RIGHT, NUMBER).intents(), ["mark 1", "chord 50"]);
});

test("a flag that ends during the next click leaves that an ordinary click", () => {
  const hand = new Hand().press(RIGHT, 1).press(LEFT, 2).release(RIGHT, 2);
  equal(hand.feed("menu", { cell: 2 }).release(LEFT, 2).intents(), ["mark 1", "tap 2"]);
});

test("both buttons chord once, in whichever order they go down and come up", () => {
  for (const [first, second] of [
    [LEFT, RIGHT],
    [RIGHT, LEFT],
  ]) {
    for (const lifted of [first, second]) {
      const hand = new Hand().press(first, NUMBER).press(second, NUMBER).release(lifted, NUMBER);
      equal(hand.release(first + second - lifted, NUMBER).intents(), ["chord 50"]);
    }
  }
});

test("both buttons, slid onto a number, chord there", () => {
  const hand = new Hand().press(LEFT, 1).press(RIGHT, 1).point(NUMBER);
  equal(hand.release(RIGHT, NUMBER).release(LEFT, NUMBER).intents(), ["chord 50"]);
});

test("the middle button chords, and the side buttons do nothing", () => {
  equal(new Hand().press(MIDDLE, NUMBER).release(MIDDLE, NUMBER).intents(), ["chord 50"]);
  equal(new Hand().press(3, 1).release(3, 1).intents(), []);
});

test("Control-click on a Mac marks, and does not uncover as well", () => {
  const hand = new Hand().press(LEFT, 1).feed("menu", { cell: 1 }).release(LEFT, 1);
  equal(hand.feed("click", { cell: 1 }).intents(), ["mark 1"]);
});

test("a held click opens in classic, and marks in a race", () => {
  const hold = (hand) => hand.press(LEFT, 1).wait(HOLD_MS).release(LEFT, 1).intents();
  equal(hold(new Hand()), ["tap 1"]);
  equal(hold(new Hand({ mouseHolds: true })), ["mark 1"]);
});

test("a slow click that slid to its square is no hold", () => {
  const hand = new Hand({ mouseHolds: true }).press(LEFT, 1).point(2).wait(HOLD_MS);
  equal(hand.release(LEFT, 2).intents(), ["tap 2"]);
});

test("a press that was let go outside the window is forgotten", () => {
  const hand = new Hand().press(LEFT, 1).feed("cancel", { pointer: "mouse", cell: 1 });
  equal([hand.pressed(), hand.release(LEFT, 1).intents()], [[], []]);
});

test("a click or a menu with no pointer, as from a screen reader, acts", () => {
  const hand = new Hand().feed("click", { cell: 1 }).feed("menu", { cell: 2 });
  equal(hand.intents(), ["tap 1", "mark 2"]);
});
