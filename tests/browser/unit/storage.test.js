import { Choices } from "../../../services/gateway/minedash_gateway/web/js/device/choices.js";
import {
  entryTo,
  rememberSeat,
  seatToOffer,
  updateSeat,
} from "../../../services/gateway/minedash_gateway/web/js/device/seats.js";
import { storedItem } from "../../../services/gateway/minedash_gateway/web/js/device/storage.js";
import { onProblem } from "../../../services/gateway/minedash_gateway/web/js/lib/problems.js";
import { equal, test } from "./harness.js";

const KEY = "minedash.sample";
const store = (data, version = 1) => localStorage.setItem(KEY, JSON.stringify({ version, data }));
const stored = () => JSON.parse(localStorage.getItem(KEY));
function listen() {
  const told = [];
  onProblem((problem) => told.push(problem));
  return (key, noun) => told.some((each) => each.key === key && each.params.context === noun);
}
const list = (noun) =>
  storedItem({ key: "sample", version: 1, noun, empty: [], isValid: Array.isArray });
const choices = () =>
  new Choices("sample", "choices", {
    size: ["easy", (size) => ["easy", "hard"].includes(size)],
    sound: [true, (sound) => typeof sound === "boolean"],
  });

test("an item is stored with its version, and removed when it is cleared", () => {
  const item = list("list");
  item.write([1]);
  equal([stored(), list("list").read()], [{ version: 1, data: [1] }, [1]]);
  item.clear();
  equal([stored(), item.read()], [null, []]);
});

test("a damaged item is discarded, and the player is told", () => {
  const wasTold = listen();
  for (const [n, text] of ["{", "null", '{"version":1,"data":7}', '{"data":[]}'].entries()) {
    localStorage.setItem(KEY, text);
    equal([list(`list ${n}`).read(), stored()], [[], null]);
    equal(wasTold("storage_damaged", `list ${n}`), true);
  }
});

test("an item of a newer version is neither read nor overwritten", () => {
  const wasTold = listen();
  store([2], 2);
  const item = list("newer list");
  equal(item.read(), []);
  item.write([1]);
  equal([item.read(), stored()], [[1], { version: 2, data: [2] }]);
  equal(wasTold("storage_newer", "newer list"), true);
});

test("what does not fit in storage lives on in memory", () => {
  const wasTold = listen();
  const item = list("long list");
  item.write(["x".repeat(6_000_000)]);
  equal([item.read()[0].length, stored(), wasTold("storage_refused")], [6_000_000, null, true]);
});

test("a choice that is missing or not understood has its default, and spoils no other", () => {
  store({ size: "vast", sound: false });
  equal(choices().state, { size: "easy", sound: false });
  store({ size: "hard" });
  equal(choices().state, { size: "hard", sound: true });
});

test("changing one choice keeps another tab's, and those of a newer page", () => {
  const mine = choices();
  store({ sound: false, colour: "red" });
  mine.change({ size: "hard" });
  equal(stored().data, { size: "hard", sound: false, colour: "red" });
  equal(mine.state, { size: "hard", sound: false });
});

test("choices follow another tab's", () => {
  const mine = choices();
  store({ size: "hard" });
  window.dispatchEvent(new StorageEvent("storage"));
  equal(mine.state.size, "hard");
});

test("a tab takes its own seat over, and another tab only asks for it", () => {
  rememberSeat({ code: "BCDFG", token: "t" });
  const rejoin = { type: "rejoin", code: "BCDFG", token: "t" };
  equal(entryTo("BCDFG", null), { ...rejoin, take_over: true });
  sessionStorage.clear();
  equal(entryTo("BCDFG", null), { ...rejoin, take_over: false });
});

test("a device that left a room says who it was when it joins again", () => {
  rememberSeat({ code: "BCDFG", token: "t" });
  updateSeat("t", { left: true });
  equal(entryTo("BCDFG", "Ann"), { type: "join", code: "BCDFG", name: "Ann", former_token: "t" });
  equal(entryTo("CCCCC", null), { type: "join", code: "CCCCC", name: null });
});

test("a seat is offered for as long as its room may last, unless it was left", () => {
  const HOUR = 3_600_000;
  rememberSeat({ code: "BCDFG", token: "t" });
  updateSeat("t", { seen_at: HOUR });
  equal(seatToOffer(undefined, 1.4 * HOUR)?.code, "BCDFG");
  equal([seatToOffer(undefined, 1.6 * HOUR), seatToOffer("t", HOUR)], [undefined, undefined]);
  updateSeat("t", { left: true });
  equal(seatToOffer(undefined, HOUR), undefined);
});
