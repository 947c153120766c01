/**
 * The game in front of the player. From the moment that they ask for a new one, it is that one: its
 * covered board takes moves, which are sent when the server has made it.
 */

import { predict } from "../board/cells.js";
import { classicOptions } from "../device/choices.js";
import { Store } from "../lib/store.js";
import { t } from "../lib/text.js";
import { STOPPED } from "../net/clock.js";
import { GIVE_UP_AFTER_MS } from "../net/command-queue.js";
import { CLASSIC_SHAPES, COVERED } from "../protocol/constants.js";
import { toast } from "../ui/toast.js";

/** @import {Clock} from "../net/clock.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Action, Blast, Size, Status} from "../protocol/types.js" */

/**
 * @typedef {object} GameView
 * @property {Size} size
 * @property {boolean} no_guess
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string} cells
 * @property {number[]} uncovering
 * @property {Status} status
 * @property {Blast | null} blast
 * @property {Clock} clock
 */

/** @typedef {{size: Size, no_guess: boolean, moves: {action: Action, cell: number}[]}} NewGame */

/** @typedef {{view: GameView | null}} State */

/** @extends {Store<State>} */
export class ClassicGame extends Store {
  #session;
  /** @type {NewGame | null} */
  #wanted = null;
  /** @type {number | null} The number of the game that the server has been asked for. */
  #asked = null;
  #timer = 0;

  /** @param {Session} session */
  constructor(session) {
    super({ view: null });
    this.#session = session;
    session.subscribe(({ room }, before) => {
      if (room && !room.race && room !== before.room && !this.#wanted) this.start();
      this.#follow();
    });
  }

  /** Whether a new game would throw nothing away. */
  get isUnplayed() {
    const { view } = this.state;
    return !view || (view.status === "racing" && !view.clock.running && !view.uncovering.length);
  }

  /**
   * @param {{size?: Size, no_guess?: boolean}} [changes] To remember, if the game can be asked for.
   */
  start(changes = {}) {
    const { size, no_guess } = { ...classicOptions.state, ...changes };
    // Before there is a room, the choice waits for it.
    if (this.#session.state.room) {
      if (this.#asked === null && !this.#ask({ size, no_guess })) return;
      this.#wanted = { size, no_guess, moves: [] };
    }
    classicOptions.change({ size, no_guess });
    this.#show();
  }

  /**
   * @param {Action} action
   * @param {number} cell
   */
  move(action, cell) {
    if (!this.#wanted) return this.#session.move(action, cell);
    this.#wanted.moves.push({ action, cell });
    this.#show();
  }

  /**
   * One at a time, so that the answer is known for what it is.
   * @param {{size: Size, no_guess: boolean}} game
   */
  #ask({ size, no_guess }) {
    const number = this.#session.state.room?.next_race ?? 0;
    this.#asked = number;
    if (!this.#session.send({ type: "start_classic", size, no_guess })) {
      this.#forget();
      return false;
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      toast(t("classic.no_answer"));
      this.#forget();
      this.#follow();
    }, GIVE_UP_AFTER_MS);
    return true;
  }

  #forget() {
    this.#wanted = this.#asked = null;
    clearTimeout(this.#timer);
  }

  #follow() {
    const { room, board, link } = this.#session.state;
    const wanted = this.#wanted;
    if (link === "closed") this.#forget();
    else if (wanted && room?.race && board?.race === this.#asked) {
      if (room.race.size === wanted.size && room.race.no_guess === wanted.no_guess) {
        this.#forget();
        for (const { action, cell } of wanted.moves) this.#session.move(action, cell);
      } else this.#ask(wanted);
    }
    this.#show();
  }

  #show() {
    const { room, board, cells, uncovering, clock } = this.#session.state;
    if (this.#wanted) {
      const { size, no_guess, moves } = this.#wanted;
      const { width, height, mines } =
        size === "custom"
          ? classicOptions.state.custom
          : CLASSIC_SHAPES[/** @type {keyof typeof CLASSIC_SHAPES} */ (size)];
      const position = predict(COVERED.repeat(width * height), width, moves);
      const shape = { size, no_guess, width, height, mines };
      this.set({ view: { ...shape, ...position, status: "racing", blast: null, clock: STOPPED } });
    } else if (room?.race && board && cells) {
      const { status, blast } = board;
      this.set({ view: { ...room.race, cells, uncovering, status, blast, clock } });
    }
  }
}
