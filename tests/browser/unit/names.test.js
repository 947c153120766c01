import {
  initial,
  splitWhereUnique,
} from "../../../services/gateway/minedash_gateway/web/js/ui/players/names.js";
import { equal, test } from "./harness.js";

test("a name that starts like no other stays in one piece", () => {
  equal(splitWhereUnique("Anna Lee", ["Anna Lee", "Andy", "Bob"]), ["Anna Lee"]);
});

test("a name is split at the word that tells it from another", () => {
  equal(splitWhereUnique("Christopher Rowe", ["Christopher Reid"]), ["Christopher ", "Rowe"]);
  equal(splitWhereUnique("Christopher 2", ["Christopher"]), ["Christopher ", "2"]);
});

test("one long word is split between whole characters", () => {
  equal(splitWhereUnique("minesweeper👍🏽", ["minesweeper👍🏿"]), ["minesweeper", "👍🏽"]);
});

test("an initial is a whole character", () => {
  equal(["e\u0301mile", "👩‍🚀 Ann", "דנה"].map(initial), ["E\u0301", "👩‍🚀", "ד"]);
});
