import { Hand, HOLD_MS, NUMBER, RIGHT } from "./hand.js";
import { equal, test } from "./harness.js";

const scrolling = () => new Hand({ zooms: true, scrolls: true });
const flick = (hand) => hand.touch(9).wait(30).pan(9).wait(30).lift(9);

test("a tap acts once, though a click follows it", () => {
  const hand = new Hand().touch(1);
  equal(hand.pressed(), [1]);
  equal(hand.wait(80).lift(1).wait(300).feed("click", { cell: 1 }).intents(), ["tap 1"]);
});

test("a tap may wobble, but not travel", () => {
  equal(new Hand().touch(1).slide(1, 10).lift(1).intents(), ["tap 1"]);
  equal(new Hand().touch(1).slide(1, 30).slide(1, 0).lift(1).intents(), []);
});

test("a hold marks while the finger is still down", () => {
  const hand = new Hand().touch(1);
  equal(hand.wait(HOLD_MS - 1).intents(), []);
  equal(hand.wait(1).intents(), ["mark 1"]);
  equal(hand.lift(1).intents(), []);
});

test("a hold marks once, wherever the menu and the click come", () => {
  const steps = {
    h: (hand) => hand.wait(HOLD_MS),
    m: (hand) => hand.feed("menu", { cell: 1 }),
    u: (hand) => hand.lift(1),
    c: (hand) => hand.feed("click", { cell: 1 }),
  };
  for (const order of ["hmu", "hmuc", "mhuc", "muc", "humc", "hucm", "hhhhuc"]) {
    const hand = new Hand().touch(1);
    for (const step of order) steps[step](hand);
    equal([order, hand.intents()], [order, ["mark 1"]]);
  }
});

test("a late timer does not turn a hold into a tap", () => {
  const hand = new Hand().touch(1);
  hand.at += HOLD_MS;
  equal(hand.lift(1).intents(), ["mark 1"]);
});

test("a slow tap on a number is still a tap", () => {
  equal(new Hand().touch(NUMBER).wait(HOLD_MS).lift(NUMBER).intents(), ["tap 50"]);
});

test("two taps that overlap both land", () => {
  equal(new Hand().touch(1).wait(40).touch(2).lift(1).lift(2).intents(), ["tap 1", "tap 2"]);
});

test("one thumb may tap while the other holds", () => {
  const hand = new Hand().touch(1).wait(200).touch(2).wait(60).lift(2).wait(100);
  equal(hand.intents(), ["tap 2", "mark 1"]);
});

test("a grip or a pinch does nothing", () => {
  equal(new Hand().touch(1).touch(2).wait(HOLD_MS).lift(1).lift(2).intents(), []);
  equal(new Hand().touch(1).touch(2).slide(2, 40).lift(1).lift(2).intents(), []);
});

test("the fingers of a pinch do nothing, however little each has moved", () => {
  const hand = scrolling().touch(1).touch(2).slide(1, -9).slide(2, 9).setPinching(true);
  equal(hand.lift(1).touch(3).lift(3).lift(2).intents(), []);
  equal(hand.setPinching(false).touch(4).lift(4).intents(), ["tap 4"]);
});

test("a finger that rests on the whole of a large board, and then pinches, leaves no mark", () => {
  const hand = new Hand({ zooms: true }).touch(1).wait(400).touch(2).slide(2, 40);
  equal(hand.lift(1).lift(2).intents(), []);
});

test("on a board that scrolls, a hold shows its mark and sets it on lifting", () => {
  const hand = scrolling().touch(1).wait(HOLD_MS);
  equal([hand.gestures.presses, hand.intents()], [[{ cell: 1, marks: true }], []]);
  equal(hand.lift(1).intents(), ["mark 1"]);
});

test("a finger that rests and then drags leaves no mark", () => {
  const hand = scrolling().touch(1).wait(400).pan(1).lift(1);
  equal([hand.pressed(), hand.intents()], [[], []]);
});

test("a touch that stops a glide does nothing, however late or long", () => {
  for (const frames of [0, 7, 60]) {
    for (const heldMs of [60, 600]) {
      const hand = flick(scrolling());
      for (let frame = 0; frame < frames; frame++) hand.wait(16).feed("scroll");
      hand.touch(1).wait(heldMs).lift(1).feed("click", { cell: 1 });
      equal(hand.intents(), []);
    }
  }
});

test("a touch just after a flick does nothing, though the board is at its edge", () => {
  equal(flick(scrolling()).wait(120).touch(1).lift(1).intents(), []);
});

test("a tap on a board that has come to rest lands", () => {
  equal(flick(scrolling()).wait(400).touch(1).lift(1).intents(), ["tap 1"]);
});

test("scrolling that the page did itself costs no tap", () => {
  equal(scrolling().feed("scroll").touch(1).feed("scroll").lift(1).intents(), ["tap 1"]);
});

test("with tap and hold swapped, a tap marks, a hold uncovers, and a number chords", () => {
  const hand = new Hand({ isSwapped: true }).touch(1).lift(1).touch(2).wait(HOLD_MS).lift(2);
  equal(hand.touch(NUMBER).lift(NUMBER).intents(), ["mark 1", "tap 2", "tap 50"]);
});

test("a pen's button marks", () => {
  equal(new Hand().touch(1, RIGHT).feed("menu", { cell: 1 }).lift(1).intents(), ["mark 1"]);
});
