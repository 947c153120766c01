import {
  anchor,
  countdownSeconds,
  doubt,
  hold,
  raceTime,
  STOPPED,
  shownTime,
  timeLeft,
} from "../../../services/gateway/minedash_gateway/web/js/net/clock.js";
import { equal, test } from "./harness.js";

const reading = (clock_ms, running = true) => ({ clock_ms, running, countdown_ms: null });
/** At page time 0, the race is 5 s old. */
const RUNNING = anchor(STOPPED, reading(5000), 0);

test("a running clock carries its reading forward, and a stopped one does not", () => {
  equal(raceTime(RUNNING, 700), 5700);
  equal(raceTime(anchor(STOPPED, reading(5000, false), 0), 700), 5000);
});

test("a reading that was delayed on its way does not jolt the clock", () => {
  equal(raceTime(anchor(RUNNING, reading(5900), 1000), 1100), 6100);
});

test("a reading that is ahead is taken at once", () => {
  equal(shownTime(anchor(RUNNING, reading(6200), 1000), 1000), 6200);
});

test("the shown time waits for a server that turns out to be behind", () => {
  const clock = anchor(RUNNING, reading(6000), 3000);
  equal([raceTime(clock, 3000), shownTime(clock, 3000)], [6000, 8000]);
  equal([shownTime(clock, 4999), shownTime(clock, 5500)], [8000, 8500]);
});

test("offline the shown time stands still, while a freeze can still run out", () => {
  const clock = doubt(doubt(RUNNING, 1000), 2000);
  equal([shownTime(clock, 9000), raceTime(clock, 9000)], [6000, 14_000]);
  equal(shownTime(anchor(clock, reading(14_000), 9000), 9100), 14_100);
});

test("a held clock stands still, and catches up if it is released", () => {
  const held = hold(RUNNING, true, 1000);
  equal([raceTime(held, 4000), raceTime(hold(held, false, 4000), 4000)], [6000, 9000]);
});

test("a countdown reads 3, 2, 1, and stays at 1 until the server says go", () => {
  const clock = anchor(STOPPED, { ...reading(0, false), countdown_ms: 3000 }, 0.1);
  equal(
    [0.1, 1001, 2001, 9000].map((now) => countdownSeconds(clock, now)),
    [3, 2, 1, 1],
  );
  equal(countdownSeconds(RUNNING, 0), null);
});

test("a freeze is never longer than its penalty, nor negative", () => {
  const left = (raceMs) => timeLeft({ limit_ms: 180_000 }, raceMs)?.seconds ?? null;
  equal([119_999, 120_000, 179_001, 181_500].map(left), [null, 60, 1, 0]);
  equal(timeLeft({ limit_ms: null, teams: 1 }, 1e9), null);
});

test("a race against the clock counts down from its start, and closing time is urgent", () => {
  const race = { limit_ms: 180_000, closing: false, teams: 0 };
  equal(timeLeft({ ...race, teams: 1 }, 0), { seconds: 180, isUrgent: false });
  equal(timeLeft({ ...race, closing: true }, 119_500), { seconds: 61, isUrgent: true });
});
