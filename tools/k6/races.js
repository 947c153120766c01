/**
 * A load test for k6: k6 run --env URL=http://127.0.0.1:8080 tools/k6/races.js
 *
 * Each virtual user is a room, and each iteration a race in a new one, from joining to standings.
 */

import execution from "k6/execution";
import { Counter, Rate, Trend } from "k6/metrics";
import { setTimeout } from "k6/timers";
import { Player } from "./player.js";
import { Solver } from "./solver.js";

const {
  URL = "http://127.0.0.1:8080",
  ROOM_SIZE = "4",
  SIZE = "easy",
  PACE_MS = "500",
  MAX_P99_MS = "100",
} = __ENV;
const ADDRESS = `${URL.replace(/^http/, "ws").replace(/\/$/, "")}/ws`;

const moves = new Counter("moves");
const moveLatency = new Trend("move_latency", true);
const joinLatency = new Trend("join_latency", true);
const racesCleared = new Rate("races_cleared");

/** @type {import("k6/options").Options} */
export const options = {
  vus: 10,
  duration: "30s",
  summaryTrendStats: ["avg", "med", "p(95)", "p(99)", "max"],
  thresholds: {
    moves: ["count>0"],
    move_latency: [`p(99)<=${MAX_P99_MS}`],
    races_cleared: ["rate==1"],
  },
};

export default async function () {
  /** @type {Player[]} */
  const players = [];
  try {
    await race(players);
    racesCleared.add(true);
  } catch (error) {
    racesCleared.add(false);
    console.error(String(error));
    // Or a server that is down would be asked again as fast as it refuses.
    await wait(1000);
  } finally {
    for (const player of players) player.leave();
  }
}

/** @param {Player[]} players Takes each one that is opened, for the caller to close. */
async function race(players) {
  /** @param {object} entry */
  async function enter(entry) {
    const startedAt = now();
    const player = new Player(ADDRESS, entry);
    players.push(player);
    const room = await player.until(() => player.room);
    joinLatency.add(now() - startedAt);
    return room.code;
  }

  const code = await enter({ type: "create" });
  const guests = { length: Number(ROOM_SIZE) - 1 };
  await Promise.all(Array.from(guests, () => enter({ type: "join", code })));
  const [host] = players;
  await host.command({ type: "open_setup" });
  await host.command({ type: "set_options", size: SIZE });
  await host.command({ type: "start_race" });
  await Promise.all(players.map(solve));

  const standings = await host.until(() => host.room?.race?.standings);
  const clean = standings.filter(({ status, hits }) => status === "cleared" && !hits);
  if (clean.length !== players.length) throw new Error(`Not everyone cleared in room ${code}.`);
}

/** @param {Player} player */
async function solve(player) {
  const { width, height } = await player.until(() => player.room?.race);
  const solver = new Solver(width, height);
  for (;;) {
    // Uneven, so that the players do not move in step.
    await wait(Number(PACE_MS) * (0.5 + Math.random()));
    const board = await player.until(() => (player.board?.cells ? player.board : null));
    if (board.status !== "racing" || player.room?.race?.ending) return;
    const cell = solver.safeCell(String(board.cells));
    const sentAt = now();
    await player.uncover(board, cell);
    moveLatency.add(now() - sentAt);
    moves.add(1);
  }
}

/** Unlike `Date.now`, it has fractions of a millisecond. */
function now() {
  return execution.instance.currentTestRunDuration;
}

/** @param {number} ms */
function wait(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
