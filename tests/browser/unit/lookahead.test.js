import {
  RoundTrips,
  withOwnProgress,
} from "../../../services/gateway/minedash_gateway/web/js/net/lookahead.js";
import { equal, test } from "./harness.js";

test("round trips are long from the second slow one in a row, and stay so", () => {
  const trips = new RoundTrips();
  const turned = [400, 5, 90, 90, 5, 90, 90].map((ms) => trips.add(ms));
  equal(turned, [false, false, false, true, false, false, false]);
  equal(trips.areLong, true);
});

test("one's own percentage leaves out the opening, and a withheld miniature stays so", () => {
  const racersAfter = (miniature) => {
    const racers = [1, 2].map((seat) => ({ seat, percent: 0, miniature }));
    const own = { seat: 2, cells: "01F.1.", dealtCount: 2 };
    return withOwnProgress({ race: { mines: 1, racers } }, own).race.racers;
  };
  equal(racersAfter("c0"), [
    { seat: 1, percent: 0, miniature: "c0" },
    { seat: 2, percent: 33, miniature: "c8" },
  ]);
  equal(racersAfter(null)[1], { seat: 2, percent: 33, miniature: null });
});

test("teammates share the percentage that one of them sees", () => {
  const racers = [1, 2, 2].map((team, seat) => ({ seat, team, percent: 0, miniature: null }));
  const own = { seat: 2, cells: "01F.1.", dealtCount: 2 };
  const after = withOwnProgress({ race: { mines: 1, racers } }, own).race.racers;
  equal(
    after.map(({ percent }) => percent),
    [0, 33, 33],
  );
});
