import { parseWhole } from "../../../services/gateway/minedash_gateway/web/js/lib/numbers.js";
import { equal, test } from "./harness.js";

test("a number is read in any script's digits", () => {
  const typed = ["29", "٢٩", "۲۹", "२९", "๒๙", "２９", "𝟤𝟫", "2٩"];
  equal(typed.map(parseWhole), Array(typed.length).fill(29));
});

test("spaces, leading zeros and invisible marks are passed over", () => {
  equal([" 12 ", "1 2", "012", "\u200f12\u00a0"].map(parseWhole), [12, 12, 12, 12]);
});

test("anything else is no number", () => {
  const typed = ["", " ", "-5", "1.5", "1e1", "0x10", "5²", "ten"];
  equal(typed.map(parseWhole), Array(typed.length).fill(Number.NaN));
});
