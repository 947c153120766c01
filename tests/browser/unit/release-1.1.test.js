import {
  classicOptions,
  settings,
} from "../../../services/gateway/minedash_gateway/web/js/device/choices.js";
import {
  inHistory,
  resultOf,
} from "../../../services/gateway/minedash_gateway/web/js/device/history/database.js";
import {
  bestPace,
  recentTimes,
} from "../../../services/gateway/minedash_gateway/web/js/device/history/recorder.js";
import { savedGame } from "../../../services/gateway/minedash_gateway/web/js/device/resume/saves.js";
import { entryTo } from "../../../services/gateway/minedash_gateway/web/js/device/resume/seats.js";
import { rememberedZoom } from "../../../services/gateway/minedash_gateway/web/js/device/zoom.js";
import { gatherBackup } from "../../../services/gateway/minedash_gateway/web/js/stats/backup/contents.js";
import { equal, test } from "./harness.js";

const DEVICE = await (await fetch("../device-1.1.json")).json();
const HISTORY = DEVICE.indexedDB["minedash.history"];
const { games, replays } = HISTORY.stores;

const dataOf = (key) => DEVICE.localStorage[`minedash.${key}`].data;
const byId = (records) => Object.fromEntries(records.map((record) => [record.id, record]));
const forget = () => resultOf(indexedDB.deleteDatabase("minedash.history"));

/** With none of the client's own code, which may have changed since. */
async function restoreDevice() {
  for (const [key, item] of Object.entries(DEVICE.localStorage)) {
    localStorage.setItem(key, JSON.stringify(item));
  }
  window.dispatchEvent(new StorageEvent("storage"));
  await forget();
  const opening = indexedDB.open("minedash.history", HISTORY.version);
  opening.onupgradeneeded = () => {
    for (const [name, { keyPath, indexes, records }] of Object.entries(HISTORY.stores)) {
      const store = opening.result.createObjectStore(name, { keyPath });
      for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      for (const record of records) store.put(record);
    }
  };
  (await resultOf(opening)).close();
}

test("release 1.1's choices, seats and saves open whole", async () => {
  await restoreDevice();
  equal([settings.state, classicOptions.state], [dataOf("settings"), dataOf("classic-options")]);
  equal(rememberedZoom(30, 16), dataOf("zoom")["30x16"]);
  for (const game of ["solo", "classic"]) equal(savedGame(game).read(), dataOf(`${game}-save`));
  for (const { code, token, left } of dataOf("seats")) {
    equal(entryTo(code, null)[left ? "former_token" : "token"], token);
  }
});

test("all that release 1.1 stored of games and learning is in an export", async () => {
  await restoreDevice();
  const backup = await gatherBackup();
  const bestTimes = {};
  for (const { kind, size, time_ms } of backup.best_times) {
    bestTimes[kind] = { ...bestTimes[kind], [size]: time_ms };
  }
  equal(
    { ...backup, best_times: bestTimes, games: byId(backup.games), replays: byId(backup.replays) },
    {
      daily: dataOf("daily"),
      sent_challenges: dataOf("sent-challenges"),
      learning: dataOf("learning"),
      puzzles: dataOf("puzzles"),
      pattern_times: dataOf("pattern-times"),
      best_times: dataOf("best-times"),
      games: byId(games.records.map(({ counted_ms, typical_ms, ...game }) => game)),
      replays: byId(replays.records.map(({ at, bytes, ...replay }) => replay)),
    },
  );
});

test("release 1.1's history gives recent times and the best pace", async () => {
  await restoreDevice();
  const [race, solo] = ["race", "solo"].map((one) =>
    games.records.find(({ kind }) => kind === one),
  );
  equal(await recentTimes("easy"), [race.time_ms, solo.time_ms]);
  equal(await bestPace("easy"), byId(replays.records)[solo.id].standings[0].timeline);
});

test("a new history has no store or index that release 1.1's fixture lacks", async () => {
  await forget();
  const indexes = await inHistory("readonly", async (stores) =>
    [...stores.games.transaction.db.objectStoreNames].map((name) => [
      name,
      [...stores[name].indexNames],
    ]),
  );
  equal(
    indexes,
    Object.entries(HISTORY.stores).map(([name, store]) => [name, Object.keys(store.indexes)]),
  );
});
