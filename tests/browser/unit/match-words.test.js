import {
  knockedOut,
  lastRaceTitle,
} from "../../../services/gateway/minedash_gateway/web/js/ui/match/words.js";
import { equal, test } from "./harness.js";

test("a level race of a knockout has its own number, and puts nobody out again", () => {
  const rows = [null, null, 1].map((out_after, at) => ({ team: at + 1, out_after, players: [] }));
  const said = (deciding) => {
    const match = { format: "knockout", teams: 3, races: 2, played: 1, rows, deciding };
    return [lastRaceTitle({ match }), knockedOut(match).join("")];
  };
  equal(said(false), ["Race 1 of 2", "Knocked out: Green team"]);
  equal(said(true), ["Race 2 of 2", ""]);
});
