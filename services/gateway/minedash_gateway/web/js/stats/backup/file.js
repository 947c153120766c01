/** The exported file: how it is written, and all that is checked before any of it is believed. */

import { MAX_GAMES } from "../../device/history/database.js";
import { t } from "../../lib/text.js";
import { isBestTime, isGame, isReplay } from "./checks.js";
import { PARTS } from "./contents.js";

/** @import {Backup} from "./contents.js" */

const FORMAT = "minedash-stats";
const VERSION = 1;
/** The bounds allow 120 MB, if every game was against 31 people with the longest names. */
const MAX_MEGABYTES = 150;
/** Enough to tell a picture or a film from JSON without reading it all. */
const START_BYTES = 1024;

/** Its message is for the player. */
export class BadFile extends Error {}

/**
 * In ASCII, which an editor cannot save in the wrong encoding, and with a line for each record.
 * @param {Backup} backup
 */
export function writeBackup(backup) {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...backup })
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replaceAll('{"id":', '\n{"id":');
  return new Blob([text, "\n"], { type: "application/json" });
}

/**
 * Rejects with a `BadFile`.
 * @param {Blob} file
 * @returns {Promise<Backup>}
 */
export async function readBackup(file) {
  if (!file.size) throw new BadFile(t("stats.refused.empty"));
  if (file.size > MAX_MEGABYTES * 1_000_000) {
    throw new BadFile(t("stats.refused.too_large", { megabytes: MAX_MEGABYTES }));
  }
  const start = await textOf(file.slice(0, START_BYTES));
  if (!/^\s*[{[]/.test(start)) throw new BadFile(t("stats.refused.not_json"));
  const data = parse(await textOf(file));
  if (data.format !== FORMAT) throw new BadFile(t("stats.refused.not_ours"));
  if (Number.isInteger(data.version) && data.version > VERSION) {
    throw new BadFile(t("stats.refused.newer"));
  }
  check(data);
  return data;
}

/**
 * Unlike `Blob.text`, a `FileReader` goes by a byte-order mark.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function textOf(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new BadFile(t("stats.refused.unreadable")));
    reader.readAsText(blob);
  });
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadFile(t("stats.refused.broken_json"));
  }
}

/** @param {any} data */
function check(data) {
  /** @type {Record<string, (value: any) => boolean>} */
  const parts = {
    version: (version) => version === VERSION,
    best_times: (times) => Array.isArray(times) && times.every(isBestTime),
    games: Array.isArray,
    replays: Array.isArray,
    ...Object.fromEntries(Object.entries(PARTS).map(([name, part]) => [name, part.isValid])),
  };
  for (const [part, isSound] of Object.entries(parts)) {
    if (!(part in data) || !isSound(data[part])) {
      throw new BadFile(t("stats.refused.bad_part", { part }));
    }
  }
  if (data.games.length > MAX_GAMES) {
    throw new BadFile(t("stats.refused.too_many_games", { most: MAX_GAMES }));
  }
  const ids = new Set();
  for (const [at, game] of data.games.entries()) {
    if (!isGame(game) || ids.has(game.id)) {
      throw new BadFile(t("stats.refused.bad_game", { number: at + 1 }));
    }
    ids.add(game.id);
  }
  for (const [at, replay] of data.replays.entries()) {
    if (!isReplay(replay) || !ids.delete(replay.id)) {
      throw new BadFile(t("stats.refused.bad_replay", { number: at + 1 }));
    }
  }
}
