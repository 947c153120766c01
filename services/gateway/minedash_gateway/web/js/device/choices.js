/** Everything that a player chooses and expects to find again, in every tab and after a reload. */

import { boardChoice, isShape } from "../lib/boards.js";
import { Store } from "../lib/store.js";
import { CLASSIC_SHAPES, FREEZE_MS, RACE_SHAPES } from "../protocol/constants.js";
import { ANIMAL_EMOJI } from "../ui/players/animals.js";
import { storedItem } from "./storage.js";

/** @import {BoardChoice, Shape} from "../lib/boards.js" */
/** @import {Animal, Penalty, Size} from "../protocol/types.js" */
/** @import {Upgrades} from "./storage.js" */

export const HOLD_RANGE_MS = { min: 150, max: 600 };
export const THEMES = /** @type {const} */ (["system", "light", "dark"]);

/** @typedef {[initial: unknown, isValid: (value: any) => boolean]} Field */

/**
 * Each choice stands alone: one that is missing or not understood has its default. What this page
 * does not know is kept, unless the player makes that very choice anew.
 * @template {object} State
 * @extends {Store<State>}
 */
export class Choices extends Store {
  #item;
  #fields;

  /**
   * @param {string} key
   * @param {string} noun
   * @param {Record<keyof NoInfer<State>, Field>} fields
   * @param {{version: number, upgrades?: Upgrades}} [format]
   */
  constructor(key, noun, fields, format = { version: 1 }) {
    super(/** @type {State} */ ({}));
    const isValid = (/** @type {object} */ data) => data.constructor === Object;
    const empty = /** @type {Record<string, unknown>} */ ({});
    this.#item = storedItem({ key, ...format, noun, empty, isValid });
    this.#fields = /** @type {Record<string, Field>} */ (fields);
    this.#load();
    // A page in the back-forward cache misses what other pages store.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.#load());
  }

  /** @param {Partial<State>} changes */
  change(changes) {
    const stored = this.#item.read();
    const shown = this.#understood(stored);
    const news = Object.entries(changes).filter(([name, value]) => value !== shown[name]);
    this.#item.write({ ...shown, ...stored, ...Object.fromEntries(news) });
    this.#load();
  }

  #load() {
    this.set(/** @type {State} */ (this.#understood(this.#item.read())));
  }

  /**
   * @param {Record<string, unknown>} stored
   * @returns {Record<string, unknown>}
   */
  #understood(stored) {
    const values = Object.entries(this.#fields).map(([name, [initial, isValid]]) => [
      name,
      isValid(stored[name]) ? stored[name] : initial,
    ]);
    return Object.fromEntries(values);
  }
}

/**
 * An upgrade for a version that gained fields.
 * @param {object} fields With the values that mean what their absence did.
 * @returns {Upgrades[number]}
 */
const adding = (fields) => (data) => (data.constructor === Object ? { ...fields, ...data } : data);

/** @param {unknown} value */
const isBoolean = (value) => typeof value === "boolean";
/** @param {object} presets */
const isSizeAmong = (presets) => (/** @type {Size} */ size) =>
  [...Object.keys(presets), "custom"].includes(size);

/** @type {Field} The last custom board, which is kept while a preset is played. */
const CUSTOM = [{ width: 12, height: 12, mines: 22 }, isShape];

/**
 * @typedef {object} Settings
 * @property {string | null} name Null until one is chosen.
 * @property {Animal | null} animal Null until one is chosen.
 * @property {typeof THEMES[number]} theme
 * @property {boolean} sound
 * @property {number} hold_ms
 * @property {boolean} swap_tap_and_hold
 * @property {boolean} question_marks
 * @property {boolean} flag_mode
 * @property {Size} solo_size
 * @property {Shape} solo_custom
 * @property {Penalty} solo_penalty
 * @property {boolean} statistics_open
 * @property {boolean} show_pace
 */

const SETTINGS_FORMAT = {
  version: 2,
  upgrades: {
    1: adding({
      theme: "system",
      swap_tap_and_hold: false,
      question_marks: true,
      flag_mode: false,
      solo_size: "medium",
      solo_penalty: "freeze_5",
    }),
  },
};

/** @type {Choices<Settings>} */
export const settings = new Choices(
  "settings",
  "settings",
  {
    name: [null, (name) => typeof name === "string"],
    animal: [null, (animal) => Object.keys(ANIMAL_EMOJI).includes(animal)],
    theme: ["system", (theme) => THEMES.includes(theme)],
    sound: [true, isBoolean],
    hold_ms: [350, (ms) => ms >= HOLD_RANGE_MS.min && ms <= HOLD_RANGE_MS.max],
    swap_tap_and_hold: [false, isBoolean],
    question_marks: [true, isBoolean],
    flag_mode: [false, isBoolean],
    solo_size: ["medium", isSizeAmong(RACE_SHAPES)],
    solo_custom: CUSTOM,
    solo_penalty: ["freeze_5", (penalty) => penalty === "out" || penalty in FREEZE_MS],
    statistics_open: [false, isBoolean],
    show_pace: [false, isBoolean],
  },
  SETTINGS_FORMAT,
);

/** @returns {BoardChoice} */
export function lastSoloBoard() {
  return boardChoice({ ...settings.state.solo_custom, size: settings.state.solo_size });
}

/**
 * @typedef {object} ClassicOptions
 * @property {Size} size
 * @property {Shape} custom
 * @property {boolean} no_guess
 */

/** @type {Choices<ClassicOptions>} */
export const classicOptions = new Choices(
  "classic-options",
  "classic_options",
  {
    size: ["easy", isSizeAmong(CLASSIC_SHAPES)],
    custom: CUSTOM,
    no_guess: [false, isBoolean],
  },
  { version: 2, upgrades: { 1: adding({ custom: CUSTOM[0] }) } },
);

/** The swap is for fingers, so a device with none keeps its flag mode. */
export const isSwapped = () => settings.state.swap_tap_and_hold && navigator.maxTouchPoints > 0;
export const isFlagMode = () => settings.state.flag_mode && !isSwapped();
