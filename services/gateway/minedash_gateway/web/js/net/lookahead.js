/** When to ask for the numbers of safe squares ahead, and the progress that drawing them makes. */

import { isOpen } from "../board/cells.js";

/** @import {RoomView} from "../protocol/types.js" */

/** Over the sixty taps of a Hard board, this adds up to a second and a half. */
const NOTICEABLE_MS = 25;
/** One slow answer is more often a busy page than a long way. */
const SLOW_IN_A_ROW = 2;

/** Once round trips have been long, they are taken to stay so: lookahead does no harm. */
export class RoundTrips {
  #slowInARow = 0;

  get areLong() {
    return this.#slowInARow >= SLOW_IN_A_ROW;
  }

  /**
   * @param {number} ms
   * @returns {boolean} Whether this is the one that makes them long.
   */
  add(ms) {
    if (this.areLong) return false;
    this.#slowInARow = ms > NOTICEABLE_MS ? this.#slowInARow + 1 : 0;
    return this.areLong;
  }
}

/**
 * The room with the percentage and miniature of one racer, and of their team, following the cells that they see.
 * @param {RoomView} room
 * @param {{seat: number | null | undefined, cells: string, dealtCount: number}} own
 * @returns {RoomView}
 */
export function withOwnProgress(room, { seat, cells, dealtCount }) {
  const { race } = room;
  if (!race) return room;
  const bits = Array.from(cells, (shown) => (isOpen(shown) ? "1" : "0")).join("");
  const opened = bits.split("1").length - 1 - dealtCount;
  const percent = Math.floor((100 * opened) / (cells.length - race.mines - dealtCount));
  const mask = bits.replace(/.{1,4}/g, (four) =>
    Number.parseInt(four.padEnd(4, "0"), 2).toString(16),
  );
  const team = race.racers.find((racer) => racer.seat === seat)?.team;
  const racers = race.racers.map((racer) =>
    racer.seat === seat || (team && racer.team === team)
      ? { ...racer, percent, miniature: racer.miniature && mask }
      : racer,
  );
  return { ...room, race: { ...race, racers } };
}
