import { storedItem } from "./storage.js";

/** @typedef {{name: string | null, sound: boolean, hold_ms: number}} Settings */

export const HOLD_RANGE_MS = { min: 150, max: 600 };

const item = storedItem({
  key: "settings",
  version: 1,
  noun: "settings",
  empty: /** @type {Settings} */ ({ name: null, sound: true, hold_ms: 350 }),
  isValid: ({ name, sound, hold_ms }) =>
    (name === null || typeof name === "string") &&
    typeof sound === "boolean" &&
    hold_ms >= HOLD_RANGE_MS.min &&
    hold_ms <= HOLD_RANGE_MS.max,
});

export const getSettings = item.read;

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  item.write({ ...item.read(), ...changes });
}
