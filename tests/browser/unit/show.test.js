import { admit } from "../../../services/gateway/minedash_gateway/web/js/ui/players/cheers.js";
import { Commentator } from "../../../services/gateway/minedash_gateway/web/js/watch/race/commentator.js";
import {
  inDanger,
  sidesOf,
} from "../../../services/gateway/minedash_gateway/web/js/watch/race/sides.js";
import { equal, test } from "./harness.js";

const TICK_MS = 100;
const RACER = { team: null, percent: 0, hits: 0, status: "racing", time_ms: null };
const cleared = (time_ms) => ({ percent: 100, status: "cleared", time_ms });

/** Racers A, B, C… Each is a percentage, or whatever sets it apart. */
function sides(...racers) {
  return sidesOf(
    racers.map((racer, index) => ({
      ...RACER,
      seat: index + 1,
      name: String.fromCharCode(65 + index),
      ...(typeof racer === "number" ? { percent: racer } : racer),
    })),
  );
}

/** The calls made while the racers are as `at` says, like "5000 lead A". */
function calls(fromMs, untilMs, at, commentator = new Commentator()) {
  const made = [];
  for (let ms = fromMs; ms <= untilMs; ms += TICK_MS) {
    const { call } = commentator.see(sides(...at(ms)), false, ms);
    const names = (call?.racers ?? [call?.side]).map((each) => each?.name);
    if (call) made.push(`${ms} ${call.kind} ${names}`);
  }
  return made;
}

function endangered(racers, dropping, playing = racers.map((_, index) => index + 1)) {
  const rows = playing.map((seat) => ({ team: null, playing: true, players: [{ seat }] }));
  return inDanger(sides(...racers), { dropping, rows }).map(({ name }) => name);
}

test("the first lead is called once, and not in the first moments", () => {
  equal(
    calls(0, 30_000, () => [20, 10]),
    ["5000 lead A"],
  );
});

test("two who are neck and neck get no call until one pulls away", () => {
  const at = (ms) => [50, ms >= 20_000 || ms % 2000 >= 1000 ? 51 : 49];
  equal(calls(0, 30_000, at), ["20500 lead B"]);
});

test("a leader who is caught, and goes ahead again, has not taken the lead", () => {
  equal(
    calls(0, 30_000, (ms) => [ms < 20_000 ? 20 : 30, ms < 10_000 ? 10 : 20]),
    ["5000 lead A"],
  );
});

test("a second change of lead waits its turn", () => {
  equal(
    calls(0, 30_000, (ms) => [20, ms < 6000 ? 10 : 30]),
    ["5000 lead A", "11000 lead B"],
  );
});

test("nobody takes the lead alone, or after going out", () => {
  equal(
    calls(0, 30_000, () => [20]),
    [],
  );
  equal(
    calls(0, 30_000, () => [{ percent: 20, status: "out" }, 10]),
    [],
  );
});

test("a team takes the lead as one", () => {
  const racers = [1, 2, 1, 2].map((team) => ({ team, percent: team * 10 }));
  equal(
    calls(0, 30_000, () => racers),
    ["5000 lead Pink team"],
  );
});

test("a clear is called as a clear, and not again as a lead", () => {
  equal(
    calls(8000, 30_000, (ms) => [90, ms < 9000 ? 80 : cleared(9000)]),
    ["9000 clear B"],
  );
});

test("a screen that joins late calls nothing that had already happened", () => {
  equal(
    calls(20_000, 30_000, () => [60, { hits: 2 }, { hits: 1, status: "out" }]),
    [],
  );
  equal(new Commentator().see(sides(cleared(9000), 10), true, 20_000).call, null);
});

test("what happened in a gap is not called, and what happens after it is", () => {
  const commentator = new Commentator();
  calls(0, 6000, () => [20, 10], commentator);
  commentator.forget();
  const at = (ms) => [{ percent: 20, hits: ms < 25_000 ? 1 : 2 }, 50];
  equal(calls(20_000, 30_000, at, commentator), ["25000 hit A"]);
});

test("someone who comes back with old hits has not just hit a mine", () => {
  equal(
    calls(0, 3000, (ms) => (ms < 1000 ? [0] : [0, { hits: 2 }])),
    [],
  );
});

test("a crowd that hits mines all the time gets a call every two seconds", () => {
  const at = (ms) => Array.from({ length: 32 }, (_, index) => ({ hits: +(ms > index * 200) }));
  equal(calls(0, 7000, at), ["100 hit A", "2100 hit K", "4100 hit U", "6100 hit _"]);
});

test("a hit that gets no call is still reported, for its board to show", () => {
  const commentator = new Commentator();
  commentator.see(sides(0, 0), false, 0);
  commentator.see(sides({ hits: 1 }, 0), false, 100);
  const { hit, call } = commentator.see(sides({ hits: 1 }, { hits: 1 }), false, 200);
  equal([hit.map(({ name }) => name), call], [["B"], null]);
});

test("a clear cuts a hit short, but not the other way round", () => {
  const at = (ms) => [{ hits: Math.ceil(ms / 1000) }, ms < 500 ? 0 : cleared(500)];
  equal(calls(0, 2400, at), ["100 hit A", "500 clear B"]);
});

test("a call goes after a while", () => {
  const commentator = new Commentator();
  calls(0, 5000, () => [20, 10], commentator);
  equal([commentator.current(9000)?.kind, commentator.current(10_000)], ["lead", null]);
});

test("the last are in danger, with whoever is level with them, but never a leader", () => {
  equal(endangered([50, 10, 30, 20], 2), ["B", "D"]);
  equal(endangered([50, 10, 30, 10], 1), ["B", "D"]);
  equal(endangered([10, 10, 10], 1), []);
});

test("someone who has left or missed the deal takes a place in danger", () => {
  equal(endangered([50, 10, 30], 1, [2, 3]), []);
  equal(endangered([50, 10, 30], 2, [1, 2, 3, 4]), ["B"]);
});

test("someone who keeps cheering keeps one place", () => {
  const places = admit(admit([], { seat: 1, cheer: "clap" }, 0), { seat: 1, cheer: "wow" }, 500);
  equal(places, [{ seat: 1, cheer: "wow", since: 0, at: 500 }]);
});

test("a crowd's cheers take turns in four places, each long enough to be read", () => {
  const seatsAfter = (...times) =>
    times
      .reduce((places, now, index) => admit(places, { seat: index + 1, cheer: "clap" }, now), [])
      .map(({ seat }) => seat);
  equal(seatsAfter(0, 10, 20, 30, 40, 1400), [4, 3, 2, 1]);
  equal(seatsAfter(0, 10, 20, 30, 40, 1500), [4, 3, 2, 6]);
});
