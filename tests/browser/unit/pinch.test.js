import { Pinch } from "../../../services/gateway/minedash_gateway/web/js/board/zoom/pinch.js";
import {
  placeAt,
  startingCell,
} from "../../../services/gateway/minedash_gateway/web/js/board/zoom/view.js";
import { equal, test } from "./harness.js";

/** The whole board has squares of 10 px, and leaves 150 px above and below. */
const FRAME = { columns: 30, rows: 30, width: 300, height: 600 };
const START = { x: -150, y: -150, size: 30 };

/** Fingers on one line across the frame. */
class Glass {
  pinch = new Pinch();
  view = START;

  /** Finger 0 is at the first x, and so on. Null is a finger that is not down. */
  at(...xs) {
    const fingers = xs.map((x, id) => ({ id, x, y: 300 })).filter(({ x }) => x !== null);
    this.view = this.pinch.feed(fingers, this.view, FRAME);
    return this;
  }
}

/** Under way, with the fingers 100 px apart and the middle of the frame between them. */
const pinching = () => new Glass().at(120, 180).at(100, 200);

test("two thumbs that only wobble are no pinch", () => {
  const glass = new Glass().at(100).at(100, 200).at(94, 206).at(110, 210);
  equal([glass.pinch.isActive, glass.view], [false, START]);
});

test("fingers that part are a pinch, though neither has gone far", () => {
  equal(new Glass().at(100, 200).at(91, 209).pinch.isActive, true);
});

test("one finger alone is left to the browser", () => {
  const glass = new Glass().at(100).at(250);
  equal([glass.pinch.isActive, glass.view], [false, START]);
});

test("the board does not jump as a pinch begins", () => {
  equal(pinching().view, START);
});

test("a pinch zooms by as much as the fingers part, about the place between them", () => {
  const { view } = pinching().at(75, 225);
  equal([view.size, placeAt(view, { x: 150, y: 300 })], [45, { x: 10, y: 15 }]);
});

test("two fingers carry the board along", () => {
  equal(pinching().at(140, 240).view, { ...START, x: -110 });
});

test("a pinch stops at the whole board, centred, and at large squares", () => {
  equal(pinching().at(150, 150).view, { x: 0, y: 150, size: 10 });
  equal(pinching().at(0, 300).view.size, 56);
});

test("a pinch that comes back finds its place again", () => {
  equal(pinching().at(149, 151).at(100, 200).view, START);
});

test("a pinch leaves no gap at the board's edge", () => {
  equal(pinching().at(290, 390).view.x, 0);
});

test("the finger that is left pans on without a jump, until it lifts", () => {
  const glass = pinching().at(null, 200);
  equal(glass.view, START);
  equal(glass.at(null, 180).view, { ...START, x: -170 });
  equal(glass.at().pinch.isActive, false);
});

test("a third finger changes nothing", () => {
  equal(pinching().at(100, 200, 10).at(100, 200, 290).view, START);
});

test("a board starts at an unfinished number, not in the blank middle of its opening", () => {
  const rows = ["000001.", "000001.", "000001."];
  equal(startingCell(rows.join(""), 7), 12);
  equal(startingCell(".".repeat(25), 5), undefined);
});
