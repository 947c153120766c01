import {
  dailyItem,
  deviceKey,
  knownKey,
  MOST_DAYS,
  noteAttempt,
  recordDays,
  setShowsName,
  showsName,
  streak,
} from "../../../services/gateway/minedash_gateway/web/js/device/daily.js";
import {
  MOST_SENT,
  markSeen,
  newlyBeaten,
  rememberSent,
  sentItem,
} from "../../../services/gateway/minedash_gateway/web/js/device/sent-challenges.js";
import { addDays } from "../../../services/gateway/minedash_gateway/web/js/lib/dates.js";
import { Problem } from "../../../services/gateway/minedash_gateway/web/js/lib/problems.js";
import {
  dailyPart,
  sentChallengesPart,
} from "../../../services/gateway/minedash_gateway/web/js/stats/backup/table-parts.js";
import { equal, test } from "./harness.js";

const CLEAR = { time_ms: 30_000, percent: 100 };
const row = (run, time_ms, more) => ({ run, time_ms, percent: 100, own: false, ...more });
const shares = () => sentItem.read().map(({ share }) => share);
async function news(rows) {
  const beaten = await newlyBeaten(async () => ({ rows }));
  return beaten.flatMap((link) => link.rows.map(({ run }) => run));
}

test("a key is made when it is first needed, and then kept", () => {
  equal(knownKey(), undefined);
  const key = deviceKey();
  equal([key.length, deviceKey(), knownKey(), showsName()], [32, key, key, null]);
});

test("a streak waits for today, and is broken by a missed day", () => {
  recordDays("2027-12-30", "2028-01-01", "2027-12-31");
  equal(["2028-01-01", "2028-01-02", "2028-01-03"].map(streak), [3, 3, 0]);
  recordDays("2028-01-03");
  equal(streak("2028-01-03"), 1);
});

test("a streak runs through a leap day and both changes of the clocks", () => {
  recordDays("2028-02-28", "2028-02-29", "2028-03-01", "2027-03-27", "2027-03-28", "2027-03-29");
  recordDays("2027-10-30", "2027-10-31", "2027-11-01");
  equal(["2028-03-01", "2027-03-29", "2027-11-01"].map(streak), [3, 3, 3]);
});

test("an attempt counts once, for the day on which it began", () => {
  noteAttempt({ day: "2027-05-01", today: "2027-05-01", attempt: "running" });
  noteAttempt({ day: "2027-05-01", today: "2027-05-02", attempt: "over" });
  noteAttempt({ day: "2027-05-02", today: "2027-05-02", attempt: "none" });
  equal([dailyItem.read().days, streak("2027-05-02")], [["2027-05-01"], 1]);
});

test("only the latest ten years of days are kept", () => {
  recordDays(...Array.from({ length: MOST_DAYS + 5 }, (_, ago) => addDays("2040-01-01", -ago)));
  equal(streak("2040-01-01"), MOST_DAYS);
});

test("an import brings its key, joins the days, and twice is the same as once", () => {
  deviceKey();
  recordDays("2027-05-02");
  const part = { key: "a".repeat(32), show_name: true, days: ["2027-05-01", "2027-05-03"] };
  dailyPart.merge(part);
  const once = dailyPart.gather();
  dailyPart.merge(part);
  equal(dailyPart.gather(), once);
  equal([knownKey(), showsName(), streak("2027-05-03")], [part.key, true, 3]);
});

test("an import neither takes a key away nor overrules a refusal to be named", () => {
  const key = deviceKey();
  setShowsName(false);
  dailyPart.merge({ key: null, show_name: true, days: [] });
  equal([knownKey(), showsName()], [key, false]);
});

test("a damaged part of an import is refused", () => {
  rememberSent("abc", CLEAR);
  const [daily, [link]] = [dailyPart.gather(), sentChallengesPart.gather()];
  equal([dailyPart.isValid(daily), sentChallengesPart.isValid([link])], [true, true]);
  const days = [["2027-02-30"], ["soon"], [20270501], "2027-05-01"].map((days) => ({ days }));
  const records = [...days, { key: "short" }, { show_name: 1 }].map((d) => ({ ...daily, ...d }));
  equal([null, 7, [], {}, ...records].filter(dailyPart.isValid), []);
  const faults = [{ share: "../info" }, { time_ms: "1" }, { seen: -1 }];
  const links = faults.map((fault) => [{ ...link, ...fault }]);
  equal([null, {}, [null], ...links].filter(sentChallengesPart.isValid), []);
});

test("a beaten challenge is news until it is seen, and again when another beats it", async () => {
  rememberSent("abc", CLEAR);
  const rows = [row("me", 1, { own: true }), row("fast", 29_990), row("level", 30_000)];
  equal([await news(rows), await news(rows)], [["fast"], ["fast"]]);
  markSeen("abc", rows);
  rememberSent("abc", CLEAR);
  equal(await news(rows), []);
  equal(await news([row("faster", 9000), ...rows]), ["faster", "fast"]);
});

test("a challenge that was not cleared is beaten by getting further", async () => {
  rememberSent("abc", { time_ms: null, percent: 60 });
  const stopped = (percent) => row(`${percent}%`, null, { percent });
  equal(await news([row("clear", 99_000), stopped(61), stopped(60)]), ["clear", "61%"]);
});

test("a check asks about four challenges, and every one gets its turn", async () => {
  for (let n = 0; n < MOST_SENT + 3; n++) rememberSent(`s${n}`, CLEAR);
  const asked = [];
  for (let n = 0; n < 9; n++) await newlyBeaten(async (path) => asked.push(path) && { rows: [] });
  equal([shares().length, asked.length, new Set(asked).size], [MOST_SENT, 36, MOST_SENT]);
});

test("a challenge is forgotten when it has expired, and not in an outage", async () => {
  rememberSent("abc", CLEAR);
  const failing = (key) => newlyBeaten(() => Promise.reject(new Problem(key)));
  equal([await failing("unreachable"), shares()], [[], ["abc"]]);
  equal([await failing("share_not_found"), shares()], [[], []]);
});

test("imported challenges join those that were sent from here", () => {
  rememberSent("both", CLEAR);
  const [link] = sentChallengesPart.gather();
  const part = [
    { ...link, seen: 2 },
    { ...link, share: "theirs" },
  ];
  sentChallengesPart.merge(part);
  sentChallengesPart.merge(part);
  equal(sentChallengesPart.gather(), part);
});
