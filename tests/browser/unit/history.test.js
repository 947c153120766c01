import { recordBestTime } from "../../../services/gateway/minedash_gateway/web/js/device/history/best-times.js";
import {
  countedTime,
  inHistory,
  LATEST_REPLAYS,
  MAX_GAMES,
  MAX_REPLAY_BYTES,
  putGame,
  putReplay,
  resultOf,
  trim,
} from "../../../services/gateway/minedash_gateway/web/js/device/history/database.js";
import {
  bestPace,
  finishedGame,
  recentTimes,
  recordGames,
} from "../../../services/gateway/minedash_gateway/web/js/device/history/recorder.js";
import { puzzlesItem } from "../../../services/gateway/minedash_gateway/web/js/device/learning/puzzles.js";
import { Store } from "../../../services/gateway/minedash_gateway/web/js/lib/store.js";
import { anchor, STOPPED } from "../../../services/gateway/minedash_gateway/web/js/net/clock.js";
import { dayName } from "../../../services/gateway/minedash_gateway/web/js/stats/days.js";
import { readRecords } from "../../../services/gateway/minedash_gateway/web/js/stats/records.js";
import {
  peopleRaced,
  smooth,
  summarise,
} from "../../../services/gateway/minedash_gateway/web/js/stats/sums.js";
import { equal, test } from "./harness.js";

const WELCOME = { code: "KWPTR", seat: 1, token: "first" };
const SOLO = { mode: "solo", ranked: false, best_time_key: "solo", counts_for_best: true };

function racer(seat, time_ms, more) {
  const status = time_ms ? "cleared" : "racing";
  const plain = { kind: "human", team: null, hits: 0, handicap_s: 0, percent: time_ms ? 100 : 40 };
  return { seat, name: `Seat ${seat}`, time_ms, status, ...plain, ...more };
}

function running(racers, more) {
  const board = { size: "easy", width: 7, height: 9, mines: 8 };
  const rules = { mode: "race", ranked: true, countdown_ms: null, hinted: false, table: null };
  return { race: 1, clock_ms: 0, ...board, ...rules, racers, standings: null, ...more };
}

/** The racers are in the order of their places. */
function ended(racers, more) {
  const standings = racers.map((each, at) => {
    const timeline = [[each.time_ms, each.percent]];
    return { place: at + 1, taps: 20, last_safe_ms: each.time_ms ?? 0, timeline, ...each };
  });
  return running(racers, { clock_ms: 60_000, standings, ...more });
}

const gameOf = (race) => finishedGame(race, WELCOME, 0, race.clock_ms);
const solo = (at, time_ms, more) => {
  return { ...gameOf(ended([racer(1, time_ms)], SOLO)), id: `game-${at}`, at, ...more };
};

const reviewOf = (race) => ({ race, puzzles: [{ cause: "hit" }], pattern_times: [] });
const forget = () => resultOf(indexedDB.deleteDatabase("minedash.history"));

/** A page that is told of each race in turn. It is done when all that it began to store is stored. */
async function visit(races, { welcome = WELCOME, isAnswered = true } = {}) {
  const session = new Store({ room: null, welcome });
  session.asked = 0;
  session.request = async () => {
    if (!isAnswered) throw new Error("offline");
    session.asked++;
    return reviewOf(session.state.room.race.race);
  };
  recordGames(session);
  for (const race of races) {
    session.set({ room: { race }, clock: anchor(STOPPED, { ...race, running: false }) });
    await settle();
  }
  return session;
}

/** Transactions run in turn, and a game takes two. */
async function settle() {
  for (let turn = 0; turn < 3; turn++) await inHistory("readwrite", async () => {});
}

function keepAll(games, replayOf = () => null) {
  return inHistory("readwrite", async (stores) => {
    for (const game of games) {
      putGame(stores, game);
      const review = replayOf(game);
      if (review) putReplay(stores, { id: game.id, review }, game.at);
    }
    await trim(stores);
  });
}

test("a race that is called off, still going on or only watched is no game", () => {
  equal(gameOf(ended([racer(1, null)], { called_off: true })), null);
  equal(gameOf(running([racer(1, null), racer(2, 9000), racer(3, null)])), null);
  equal(gameOf(ended([racer(2, 9000), racer(3, null)])), null);
  equal(gameOf(ended([racer(2, 9000), racer(1, null, { handicap_s: 90 })])), null);
});

test("hinted, uneven, team, custom and practice clears have no time that counts", () => {
  const timeOf = (own, race, ...others) =>
    countedTime(gameOf(ended([racer(1, 9000, own), ...others], race)));
  equal([timeOf(), timeOf({}, { table: { day: "2027-03-28", counts: true } })], [9000, 9000]);
  const uneven = [{ hinted: true }, { late: true }, { gentle: true }];
  for (const own of [...uneven, { handicap_s: 5 }]) equal(timeOf(own), null);
  equal(timeOf({ team: 1 }, {}, racer(2, 9000, { team: 1 })), null);
  equal(timeOf({}, { size: "custom" }), null);
  equal(timeOf({}, { table: { day: "2027-03-28", counts: false } }), null);
});

test("a resumed game can be a best, in the stats as on the other pages", () => {
  const race = ended([racer(1, 500, { resumed: true })], SOLO);
  equal([recordBestTime(race, 1), countedTime(gameOf(race))], [true, 500]);
});

test("rivals are the people on other boards, and a team takes up one place", () => {
  const [ahead, level] = [racer(2, 8000, { team: 2 }), racer(5, 9000, { team: 3, place: 2 })];
  const own = [1, 3].map((seat) => racer(seat, 9000, { team: 1, place: 2 }));
  const game = gameOf(ended([ahead, ...own, level, racer(4, null, { team: 4, kind: "bot" })]));
  equal([game.place, game.boards], [2, 4]);
  equal(game.rivals, [
    { name: "Seat 2", animal: null, lead: -1 },
    { name: "Seat 5", animal: null, lead: 0 },
  ]);
});

test("a race is kept when the player clears, and once, however they come back to it", async () => {
  await forget();
  const racers = [racer(1, 9000, { handicap_s: 5 }), racer(2, null)];
  await visit([running(racers)]);
  const [first] = (await readRecords()).games;
  equal([first.place, first.settled], [1, false]);
  const welcome = { ...WELCOME, token: "after leaving" };
  await Promise.all([visit([ended(racers)], { welcome }), visit([ended(racers)])]);
  await visit([running(racers)]);
  const { games, replayIds } = await readRecords();
  equal([games.length, games[0].at, games[0].settled, replayIds.size], [1, first.at, true, 1]);
});

test("a race that all the others have cleared is a loss, which a later state replaces", async () => {
  await forget();
  const behind = (own, clock_ms) => running([own, racer(2, 9000)], { clock_ms });
  await visit([behind(racer(1, null), 9000), behind(racer(1, null, { percent: 50 }), 10_000)]);
  const { games, bests } = await readRecords();
  equal([games.length, games[0].place, bests.size, summarise(games).times], [1, 2, 0, []]);
  equal(await recentTimes("easy"), [20_000]);
  await visit([behind(racer(1, 15_000), 15_000)]);
  equal([(await readRecords()).games.length, await recentTimes("easy")], [1, [15_000]]);
});

test("an unfinished game sets the bots' pace only if it was even, far along and not out", async () => {
  await forget();
  const endings = [{}, { percent: 39 }, { status: "out" }, { hinted: true }, { late: true }];
  const lost = (own, race) => ended([racer(2, 9000), racer(1, null, own)], { race });
  await visit(endings.map(lost));
  equal([(await readRecords()).games.length, await recentTimes("easy")], [5, [150_000]]);
});

test("games of two rooms that had the same code are both kept", async () => {
  await forget();
  for (const time of [9000, 8000]) await visit([ended([racer(1, time)], SOLO)]);
  equal(await recentTimes("easy"), [8000, 9000]);
});

test("only the first run of a challenge counts, even after a reload", async () => {
  await forget();
  const run = (time, share) => ended([racer(1, time)], { mode: "challenge", table: { share } });
  for (const race of [run(9000, "ab"), run(2000, "ab"), run(9000, "ab"), run(8000, "a")]) {
    await visit([race]);
  }
  equal(summarise((await readRecords()).games).times, [9000, 8000]);
});

test("a replay that an outage cost is fetched on reconnecting, and gives the best pace", async () => {
  await forget();
  const race = ended([racer(1, 9000)], SOLO);
  recordBestTime(race, 1);
  const session = await visit([race], { isAnswered: false });
  equal([await recentTimes("easy"), await bestPace("easy")], [[9000], null]);
  session.request = async () => reviewOf(1);
  session.set({ welcome: { ...WELCOME } });
  await settle();
  equal(await bestPace("easy"), [[9000, 100]]);
});

test("a game's puzzles are kept once, and not in its replay as well", async () => {
  await forget();
  const race = ended([racer(1, 9000)], SOLO);
  await Promise.all([visit([race]), visit([race])]);
  const [{ review }] = await inHistory("readonly", ({ replays }) => resultOf(replays.getAll()));
  equal([puzzlesItem.read().kept.length, review.puzzles], [1, []]);
});

test("a short loss is reviewed once, with no replay, if it had a hit and something to prove", async () => {
  await forget();
  const lost = (race, mode, own) =>
    ended([racer(1, null, { taps: 2, hits: 1, ...own })], { ...SOLO, race, mode });
  const races = [
    lost(1, "race", { uncovered_count: 1 }),
    lost(2, "classic", { uncovered_count: 12 }),
    lost(3, "classic", { uncovered_count: 1 }),
    lost(4, "race", { hits: 0 }),
  ];
  equal([(await visit(races)).asked, (await visit(races)).asked], [2, 0]);
  equal(
    puzzlesItem.read().kept.map(({ id }) => id),
    ["KWPTR-2-1-0.0", "KWPTR-1-1-0.0"],
  );
  equal((await readRecords()).replayIds.size, 0);
});

test("recent times are the latest ten that count, on fresh race boards of that size", async () => {
  await forget();
  const others = [{ hinted: true }, { kind: "classic" }, { kind: "challenge" }, { size: "hard" }];
  await keepAll([
    ...Array.from({ length: 12 }, (_, at) => solo(at, 100 + at)),
    ...others.map((more, at) => solo(20 + at, 5, more)),
    solo(30, null, { projected_ms: null }),
  ]);
  equal(await recentTimes("easy"), [111, 110, 109, 108, 107, 106, 105, 104, 103, 102]);
});

test("past the bounds the oldest games and replays go, but never a best", async () => {
  await forget();
  const all = Array.from({ length: MAX_GAMES + 2 }, (_, at) => solo(at, at ? null : 9000));
  await keepAll(all, ({ at }) => (at < 5 || at > MAX_GAMES - 60) && {});
  const { games, replayIds } = await readRecords();
  equal([games.length, games[0].id, games[1].id], [MAX_GAMES, "game-0", "game-3"]);
  const kept = [games[0], ...games.slice(-LATEST_REPLAYS)].map(({ id }) => id);
  equal([...replayIds].sort(), kept.sort());
});

test("large replays keep to the bound in bytes, and a best's comes first", async () => {
  await forget();
  const games = [5000, 6000, 7000, 8000].map((time, at) => solo(at, time));
  await keepAll(games, () => "x".repeat(0.4 * MAX_REPLAY_BYTES));
  equal([...(await readRecords()).replayIds], ["game-0", "game-3"]);
});

test("the average is of the last ten clears, and hits are counted by game", () => {
  const games = Array.from({ length: 11 }, (_, at) => solo(at, at ? 2000 : 90_000));
  const sums = summarise([...games, solo(11, null, { hits: 3 }), solo(12, 1, { hinted: true })]);
  equal([sums.recentMs, sums.played, sums.cleared, sums.withHits], [2000, 13, 12, 1]);
});

test("a long trend is averaged over runs of neighbours, and a short one left alone", () => {
  equal(smooth([1, 3, 5, 7, 9, 11], 3), [2, 6, 10]);
  equal(smooth([4, 2], 3), [4, 2]);
});

test("a name is one person in any case of letters, and a tie is neither win nor loss", () => {
  const against = (name, lead) => ({ rivals: [{ name, animal: null, lead }] });
  const games = [against("Bo", 1), against("ann", 1), against("ANN", 0), against("Ann", -1)];
  equal(peopleRaced(games)[0], { name: "Ann", animal: null, races: 3, wins: 1, losses: 1 });
});

test("a game's day goes by the calendar, and one from a wrong clock has its date", () => {
  const now = new Date(2027, 2, 29, 0, 5).getTime();
  const names = [29, 28, 23, 22, 30].map((day) =>
    dayName(new Date(2027, 2, day, 23).getTime(), now),
  );
  equal(names, ["Today", "Yesterday", "Tuesday", "22 Mar 2027", "30 Mar 2027"]);
});
