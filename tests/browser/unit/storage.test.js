import {
  Choices,
  classicOptions,
  lastSoloBoard,
  settings,
} from "../../../services/gateway/minedash_gateway/web/js/device/choices.js";
import {
  bestTime,
  recordBestTime,
} from "../../../services/gateway/minedash_gateway/web/js/device/history/best-times.js";
import { savedGame } from "../../../services/gateway/minedash_gateway/web/js/device/resume/saves.js";
import {
  entryTo,
  rememberSeat,
  seatToOffer,
  updateSeat,
} from "../../../services/gateway/minedash_gateway/web/js/device/resume/seats.js";
import { keepUnsentMoves } from "../../../services/gateway/minedash_gateway/web/js/device/resume/unsent-moves.js";
import { storedItem } from "../../../services/gateway/minedash_gateway/web/js/device/storage.js";
import { onProblem } from "../../../services/gateway/minedash_gateway/web/js/lib/problems.js";
import { Store } from "../../../services/gateway/minedash_gateway/web/js/lib/store.js";
import { STOPPED } from "../../../services/gateway/minedash_gateway/web/js/net/clock.js";
import { equal, test } from "./harness.js";

const KEY = "minedash.sample";
const store = (data, version = 1) => localStorage.setItem(KEY, JSON.stringify({ version, data }));
const stored = () => JSON.parse(localStorage.getItem(KEY));
const VERSION_1 = (await (await fetch("../device-v1.json")).json()).storage;
const kept = (key) => JSON.parse(localStorage.getItem(`minedash.${key}`));
function keep(key, item) {
  localStorage.setItem(`minedash.${key}`, JSON.stringify(item));
  window.dispatchEvent(new StorageEvent("storage"));
}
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

test("an older item goes through each upgrade from its version, and is stored anew on a write", () => {
  const upgrades = { 1: (data) => [...data, "to 2"], 2: (data) => [...data, "to 3"] };
  const format = { key: "sample", version: 3, upgrades, noun: "list", empty: [] };
  const item = storedItem({ ...format, isValid: Array.isArray });
  store(["two"], 2);
  equal(item.read(), ["two", "to 3"]);
  store(["one"], 1);
  equal([item.read(), stored().version], [["one", "to 2", "to 3"], 1]);
  item.write(item.read());
  equal(stored(), { version: 3, data: ["one", "to 2", "to 3"] });
  store(7, 1);
  equal([item.read(), stored()], [[], null]);
});

test("all that release 1.0 stored opens whole, and stays whole as version 2", () => {
  const told = [];
  onProblem((problem) => told.push(problem.key));
  const before = (key) => VERSION_1[`minedash.${key}`].data;
  for (const [name, item] of Object.entries(VERSION_1)) keep(name.replace("minedash.", ""), item);

  const { name, sound, hold_ms } = settings.state;
  const custom = { width: 12, height: 12, mines: 22 };
  equal({ name, sound, hold_ms }, before("settings"));
  equal(classicOptions.state, { ...before("classic-options"), custom });
  equal(entryTo("XTFJB", null).token, before("seats")[0].token);
  for (const game of ["solo", "classic"]) equal(savedGame(game).read(), before(`${game}-save`));
  for (const [game, times] of Object.entries(before("best-times"))) {
    for (const [size, time] of Object.entries(times)) equal(bestTime(game, size), time);
  }

  settings.change({ theme: "dark" });
  classicOptions.change({ size: "beginner" });
  rememberSeat({ code: "BCDFG", token: "t" });
  equal(kept("settings"), { version: 2, data: { ...settings.state, ...before("settings") } });
  equal(kept("classic-options"), {
    version: 2,
    data: { ...before("classic-options"), custom, size: "beginner" },
  });
  equal(kept("seats"), { version: 2, data: [{ code: "BCDFG", token: "t" }, ...before("seats")] });
  equal(told, []);
});

test("a save with an unknown size or field is neither read nor overwritten", () => {
  const wasTold = listen();
  const { data } = VERSION_1["minedash.solo-save"];
  for (const unknown of [{ size: "vast" }, { size: { width: 40 } }, { team: 2 }]) {
    const item = { version: 1, data: { ...data, ...unknown } };
    keep("solo-save", item);
    const saved = savedGame("solo");
    equal(saved.read(), null);
    const room = { race: { save_key: "solo", size: "easy", ending: null } };
    const welcome = { code: "BCDFG", token: "t" };
    saved.follow(new Store({ welcome, room, board: { save: "new" }, clock: STOPPED }))();
    equal([saved.read().save, kept("solo-save")], ["new", item]);
  }
  equal(
    [wasTold("storage_newer", "saved_game"), wasTold("storage_damaged", "saved_game")],
    [true, false],
  );
});

test("a save of any size is read back, a custom one with its shape", () => {
  const shape = { width: 30, height: 5, mines: 20 };
  const welcome = { code: "BCDFG", token: "t" };
  for (const board of [{ size: "expert" }, { size: "beginner" }, { size: "custom", ...shape }]) {
    const room = { race: { save_key: "solo", ending: null, ...shape, ...board } };
    savedGame("solo").follow(new Store({ welcome, room, board: { save: "s" }, clock: STOPPED }))();
    const data = { ...welcome, save: "s", clock_ms: 0, ...board };
    equal([savedGame("solo").read(), kept("solo-save")], [data, { version: 2, data }]);
  }
});

test("the last custom board is kept while a preset is played", () => {
  const solo_custom = { width: 30, height: 5, mines: 20 };
  settings.change({ solo_size: "large", solo_custom });
  equal(lastSoloBoard(), { size: "large" });
  settings.change({ solo_size: "custom" });
  equal(lastSoloBoard(), { size: "custom", ...solo_custom });
});

test("a remembered board that a game does not have gives way to the default", () => {
  keep("settings", { version: 2, data: { solo_size: "beginner", solo_custom: { width: 99 } } });
  keep("classic-options", { version: 2, data: { size: "expert" } });
  equal([lastSoloBoard(), settings.state.solo_custom.width], [{ size: "medium" }, 12]);
  equal(classicOptions.state.size, "easy");
});

test("a new best time keeps the games and sizes that this page does not know", () => {
  const data = { solo: { easy: 9000, vast: 5 }, daily: { easy: { day: "Monday" } }, streak: 3 };
  keep("best-times", { version: 1, data });
  const racers = [{ seat: 0, time_ms: 8000 }];
  recordBestTime({ racers, best_time_key: "solo", counts_for_best: true, size: "easy" }, 0);
  equal(kept("best-times").data, { ...data, solo: { easy: 8000, vast: 5 } });
  equal(bestTime("daily", "easy"), null);
});

test("a seat keeps a field that this page does not know", () => {
  keep("seats", { version: 2, data: [{ code: "BCDFG", token: "t", left: true, team: 2 }] });
  rememberSeat({ code: "BCDFG", token: "t" });
  updateSeat("t", { seen_at: 5 });
  equal(kept("seats").data, [{ code: "BCDFG", token: "t", team: 2, seen_at: 5 }]);
});

test("unsent moves with an unknown field are neither taken up nor overwritten", () => {
  const move = { type: "move", race: 1, seq: 1, action: "flag", cell: 0 };
  const item = { version: 1, data: [{ token: "t", moves: [{ ...move, board: 2 }] }] };
  keep("unsent-moves", item);
  const takenUp = [];
  const session = new Store({ welcome: { token: "t" }, unanswered: [move] });
  session.takeUp = (moves) => takenUp.push(...moves);
  keepUnsentMoves(session, { type: "rejoin", token: "t" })();
  equal([takenUp, kept("unsent-moves")], [[], item]);
});

test("a value that this page does not know is kept until the player chooses another", () => {
  store({ size: "vast" });
  const mine = choices();
  mine.change({ size: mine.state.size, sound: false });
  equal(stored().data, { size: "vast", sound: false });
  mine.change({ size: "hard" });
  equal(stored().data, { size: "hard", sound: false });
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
