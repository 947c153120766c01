/**
 * The game in front of the player. From the moment that they ask for a new one, it is that one: its
 * covered board takes moves, which are sent when the server has made it.
 */

import { predict } from "../board/cells.js";
import { classicOptions } from "../device/choices.js";
import { boardChoice, isSameBoard } from "../lib/boards.js";
import { report } from "../lib/problems.js";
import { Store } from "../lib/store.js";
import { t } from "../lib/text.js";
import { STOPPED } from "../net/clock.js";
import { GIVE_UP_AFTER_MS } from "../net/command-queue.js";
import { CLASSIC_SHAPES, COVERED } from "../protocol/constants.js";
import { toast } from "../ui/toast.js";

/** @import {Shape} from "../lib/boards.js" */
/** @import {Problem} from "../lib/problems.js" */
/** @import {Clock} from "../net/clock.js" */
/** @import {Session} from "../net/session.js" */
/** @import {Action, Blast, Size, Status} from "../protocol/types.js" */

/**
 * @typedef {object} GameView
 * @property {number | null} race Its number, once the server has made it.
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

/** @typedef {Shape & {size: Size, no_guess: boolean}} Kind */
/** @typedef {Kind & {moves: {action: Action, cell: number}[]}} NewGame */

/** @typedef {{view: GameView | null}} State */

/** @type {Partial<Record<Size, Shape>>} */
const PRESETS = CLASSIC_SHAPES;

/** @param {boolean} noGuess */
export const bestTimeKey = (noGuess) => (noGuess ? "classic_no_guess" : "classic");

/** @extends {Store<State>} */
export class ClassicGame extends Store {
  #session;
  /** @type {NewGame | null} */
  #wanted = null;
  /** @type {number | null} The number of the game that the server has been asked for. */
  #asked = null;
  /** The game is asked for once the last one's moves have been answered. */
  #isAskHeld = false;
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
   * @param {{size?: Size, custom?: Shape, no_guess?: boolean}} [changes] To remember.
   * @returns {boolean} False if the game cannot be asked for, and then nothing has changed.
   */
  start(changes = {}) {
    const { size, custom, no_guess } = { ...classicOptions.state, ...changes };
    // Before there is a room, the choice waits for it.
    if (this.#session.state.room) {
      const kind = { ...(PRESETS[size] ?? custom), size, no_guess };
      if (this.#asked === null && !this.#ask(kind)) return false;
      this.#wanted = { ...kind, moves: [] };
    }
    classicOptions.change({ size, custom, no_guess });
    this.#show();
    return true;
  }

  /**
   * A new game on the board that is shown, whatever another tab has chosen since.
   * @param {{no_guess?: boolean}} [changes]
   */
  restart(changes) {
    const { view } = this.state;
    if (view?.size !== "custom")
      return this.start({ ...(view && { size: view.size }), ...changes });
    const { size, width, height, mines } = view;
    return this.start({ size, custom: { width, height, mines }, ...changes });
  }

  /**
   * For numbers that have just been typed: the game stays as it is until the server takes them.
   * Rejects with a `Problem`.
   * @param {Shape} custom
   * @param {boolean} no_guess
   */
  async startCustom(custom, no_guess) {
    const size = "custom";
    this.#forget();
    await this.#session.request({ type: "start_classic", size, ...custom, no_guess }, "room");
    classicOptions.change({ size, custom, no_guess });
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
   * @param {Kind} kind
   */
  #ask(kind) {
    const { room, link, unanswered } = this.#session.state;
    this.#asked = room?.next_race ?? 0;
    const command = { ...boardChoice(kind), no_guess: kind.no_guess };
    const onRefused = (/** @type {Problem} */ problem) => this.#onRefused(kind, problem);
    // Sent with a move that ends the game, it could keep that result from ever being told.
    this.#isAskHeld = link === "online" && unanswered.length > 0;
    if (!this.#isAskHeld && !this.#session.send({ type: "start_classic", ...command }, onRefused)) {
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

  /**
   * Always leaves a game to play: the same board with guesses, else the last game, else Easy.
   * @param {Kind} asked
   * @param {Problem} problem
   */
  #onRefused(asked, problem) {
    const wanted = this.#wanted;
    if (!wanted) return;
    if (!isSameKind(asked, wanted)) this.#ask(wanted);
    else if (problem.key === "too_many_mines" && asked.no_guess) {
      toast(t("classic.no_guess_off", { count: problem.params.count }));
      this.#wanted = { ...wanted, no_guess: false };
      classicOptions.change({ no_guess: false });
      this.#ask(this.#wanted);
    } else {
      report(problem);
      this.#forget();
      if (!this.#session.state.room?.race && asked.size !== "easy") this.start({ size: "easy" });
    }
    this.#show();
  }

  #forget() {
    this.#wanted = this.#asked = null;
    this.#isAskHeld = false;
    clearTimeout(this.#timer);
  }

  #follow() {
    const { room, board, link, unanswered } = this.#session.state;
    const wanted = this.#wanted;
    if (link === "closed") this.#forget();
    else if (wanted && this.#isAskHeld && !unanswered.length) this.#ask(wanted);
    else if (wanted && room?.race && board?.race === this.#asked) {
      if (isSameKind(room.race, wanted)) {
        this.#forget();
        for (const { action, cell } of wanted.moves) this.#session.move(action, cell);
      } else this.#ask(wanted);
    }
    this.#show();
  }

  #show() {
    const { room, board, cells, uncovering, clock } = this.#session.state;
    if (this.#wanted) {
      const { moves, ...kind } = this.#wanted;
      const position = predict(COVERED.repeat(kind.width * kind.height), kind.width, moves);
      const fresh = /** @type {const} */ ({ race: null, status: "racing", blast: null });
      this.set({ view: { ...kind, ...position, ...fresh, clock: STOPPED } });
    } else if (room?.race && board && cells) {
      const { status, blast } = board;
      this.set({ view: { ...room.race, cells, uncovering, status, blast, clock } });
    }
  }
}

/**
 * @param {Kind} a
 * @param {Kind} b
 */
function isSameKind(a, b) {
  return isSameBoard(a, b) && a.no_guess === b.no_guess;
}
