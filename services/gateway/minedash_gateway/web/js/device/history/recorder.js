/** Keeps each game that the player finishes, and says what the others need to know of them. */

import { shownTime } from "../../net/clock.js";
import { MAX_RECENT_TIMES } from "../../protocol/constants.js";
import { keepPuzzles } from "../learning/puzzles.js";
import { askToKeepStorage, tellOnce } from "../storage.js";
import { bestTime } from "./best-times.js";
import { inHistory, lastEntries, putGame, putReplay, resultOf, trim } from "./database.js";
import { isTimed, keepPatternTimes } from "./pattern-times.js";

/** @import {Session} from "../../net/session.js" */
/** @import {RacerView, RaceView, Size, Standing, Welcome} from "../../protocol/types.js" */
/** @import {Game, KeptReplay, Kind, Stores} from "./database.js" */

/** @typedef {(RacerView | Standing) & Partial<Standing>} Result */

/** A shorter loss is not worth a replay, and in classic they come every few seconds. */
const FEWEST_TAPS_REPLAYED = 10;
/** Less of a board says too little of how long all of it would have taken. */
const LEAST_PERCENT_PROJECTED = 40;
/** @type {Partial<Record<Kind, Kind>>} */
const WITHOUT_GUESSING = { classic: "classic_no_guess" };

/**
 * The seat's game, from the moment that its own part is over or every other board is cleared: it
 * may not stay for the standings.
 * @param {RaceView} race
 * @param {Welcome} welcome
 * @param {number} at
 * @param {number} clockMs A running race's view does not keep its clock up to date.
 * @returns {Game | null}
 */
export function finishedGame(race, { code, seat }, at, clockMs) {
  const { mode, size, width, height, mines, table, standings } = race;
  /** @type {Result[]} */
  const everyone = standings ?? race.racers;
  const own = everyone.find((each) => each.seat === seat);
  if (!own || race.called_off) return null;
  const isRacing = own.status === "racing";
  if (isRacing && own.handicap_s * 1000 > clockMs) return null;
  const { time_ms, percent, hits } = own;
  // Codes are used again, so the id has something more that cannot change.
  const mark = race.ranked ? mines : own.last_safe_ms;
  /** @param {Result} each */
  const boardOf = (each) => each.team ?? -each.seat;
  /** @param {Result} each */
  const rankOf = (each) => each.place ?? each.time_ms ?? Infinity;
  const others = everyone.filter((each) => boardOf(each) !== boardOf(own));
  const isLast = others.length > 0 && others.every((each) => each.time_ms !== null);
  if (!standings && (!race.ranked || (isRacing && !isLast))) return null;
  const isProjected = isRacing && percent >= LEAST_PERCENT_PROJECTED;
  const ahead = new Set(others.filter((each) => rankOf(each) < rankOf(own)).map(boardOf));
  const link = table?.share ? `${table.share}.` : "";
  return {
    id: `${link}${code}-${race.race}-${seat}-${mark}`,
    at,
    kind: (race.no_guess && WITHOUT_GUESSING[mode]) || mode,
    ...{ size, width, height, mines, time_ms, percent, hits },
    projected_ms: isProjected ? Math.round((100 * clockMs) / percent) : null,
    place: isLast || (others.length && rankOf(own) < Infinity) ? ahead.size + 1 : null,
    boards: new Set(everyone.map(boardOf)).size,
    hinted: own.hinted ?? (race.hinted && (race.can_hint || own.hints)),
    resumed: Boolean(own.resumed),
    team: everyone.length - others.length > 1,
    uneven: race.ranked && Boolean(own.late || own.handicap_s || own.gentle),
    practice: Boolean(table?.day && !table.counts),
    settled: Boolean(standings),
    rivals: others
      .filter(({ kind }) => kind === "human")
      .map((each) => ({
        name: each.name,
        animal: each.animal ?? null,
        lead: Math.sign(rankOf(each) - rankOf(own)) || 0,
      })),
  };
}

/**
 * @param {Session} session
 * @returns {() => void} Stops.
 */
export function recordGames(session) {
  let recorded = "";
  let hasAsked = false;
  return session.subscribe(({ room, welcome, clock }, before) => {
    if (!room?.race || !welcome) return;
    const clockMs = room.race.standings ? room.race.clock_ms : shownTime(clock);
    const game = finishedGame(room.race, welcome, Date.now(), clockMs);
    const news = [game?.id, game?.settled, game?.percent, game?.hits, game?.time_ms].join();
    // After a reconnection it tries again, for the replay that the outage may have cost.
    if (!game || (recorded === news && welcome === before.welcome)) return;
    recorded = news;
    const hasJustEnded = before.room?.race?.standings === null;
    keep(game, () => askForReview(session, room.race, game), hasJustEnded).catch(tellOnce);
    if (game.settled && !hasAsked) askToKeepStorage();
    hasAsked ||= game.settled;
  });
}

/**
 * @param {Game} game
 * @param {() => Promise<KeptReplay | null>} ask
 * @param {boolean} hasJustEnded Then it asks at once, before the player can start another game.
 */
async function keep(game, ask, hasJustEnded) {
  const asked = hasJustEnded && ask();
  const hasReplay = await inHistory("readwrite", async (stores) => {
    const kept = await resultOf(stores.games.get(game.id));
    const practice = kept?.practice ?? (game.practice || (await isSecondRun(stores, game)));
    putGame(stores, { ...game, practice }, kept);
    await trim(stores);
    return resultOf(stores.replays.count(game.id));
  });
  const replay = !hasReplay && (await (asked || ask()));
  if (!replay) return;
  await inHistory("readwrite", async (stores) => {
    const kept = await resultOf(stores.games.get(game.id));
    if (kept) putReplay(stores, replay, kept.at);
    await trim(stores);
  });
}

/**
 * A challenge's id starts with its share, and whoever has raced that before knows the board.
 * @param {Stores} stores
 * @param {Game} game
 */
async function isSecondRun({ games }, { id }) {
  const [share] = id.split(".");
  return (await resultOf(games.count(IDBKeyRange.bound(`${share}.`, `${share}.~`)))) > 0;
}

/**
 * Keeps the review's puzzles and pattern times, and gives the rest if it is worth a replay.
 * @param {Session} session
 * @param {RaceView | null} race
 * @param {Game} game
 * @returns {Promise<KeptReplay | null>}
 */
async function askForReview(session, race, game) {
  const { id } = game;
  const all = race?.standings ?? [];
  const own = all.find(({ seat }) => seat === session.state.welcome?.seat);
  if (!own) return null;
  const isShort = game.time_ms === null && own.taps < FEWEST_TAPS_REPLAYED;
  if (isShort && (isTimed(id) || !mayHavePuzzle(game, own))) return null;
  const asking = session.request({ type: "get_review", seat: own.seat }, "review");
  const answer = await asking.catch(() => null);
  if (!answer || answer.race !== race?.race) return null;
  if (!isTimed(id)) {
    keepPuzzles(game, answer.puzzles);
    keepPatternTimes(game, answer.pattern_times);
  }
  const standings = all.filter((each) => each === own || (own.team && each.team === own.team));
  const review = { ...answer, puzzles: [], pattern_times: [] };
  return isShort ? null : { id, review, standings };
}

/**
 * A race is dealt with something to prove. Classic seldom has anything until a tap makes an opening.
 * @param {Game} game
 * @param {Standing} own
 */
function mayHavePuzzle({ kind, hits }, { uncovered_count, taps }) {
  return hits > 0 && (!kind.startsWith("classic") || uncovered_count >= taps);
}

/**
 * The player's own latest times on a race's board, newest first. Games that they did not finish
 * count at the pace they had, or only their quicker ones would be here.
 * @param {Size} size
 * @returns {Promise<number[]>}
 */
export function recentTimes(size) {
  return inHistory("readonly", async ({ games }) => {
    const range = IDBKeyRange.bound([size], [size, Infinity]);
    const entries = await lastEntries(games.index("typical"), range, MAX_RECENT_TIMES);
    return entries.map(({ key }) => key[2]);
  }).catch(() => []);
}

/**
 * The timeline of the run that set the best solo time, if its replay is kept.
 * @param {Size} size
 * @returns {Promise<Standing["timeline"] | null>}
 */
export function bestPace(size) {
  return inHistory("readonly", async ({ games, replays }) => {
    const best = ["solo", size, bestTime("solo", size) ?? -1];
    const id = await resultOf(games.index("fastest").getKey(best));
    const replay = id && (await resultOf(replays.get(id)));
    return replay?.standings[0].timeline ?? null;
  }).catch(() => null);
}
