/** Seat tokens. The device keeps its latest few, and each tab keeps the one that it plays. */

import { storedItem } from "./storage.js";

/** @import {Rejoin, Welcome} from "../protocol/types.js" */

/** @typedef {{code: string, token: string}} Seat */

const MOST_SEATS = 8;

/** @param {"localStorage" | "sessionStorage"} area */
const seatsIn = (area) =>
  storedItem({
    key: "seats",
    version: 1,
    noun: "seats",
    area,
    empty: /** @type {Seat[]} */ ([]),
    isValid: (seats) => seats.every(isSeat),
  });

const onDevice = seatsIn("localStorage");
const inTab = seatsIn("sessionStorage");

/** @param {Seat} seat */
export function isSeat({ code, token }) {
  return typeof code === "string" && typeof token === "string";
}

/** @param {Welcome} welcome */
export function rememberSeat({ code, token }) {
  if (!token) return;
  for (const item of [onDevice, inTab]) {
    const others = item.read().filter((seat) => seat.token !== token);
    item.write([{ code, token }, ...others].slice(0, MOST_SEATS));
  }
}

/** @param {string} token */
export function forgetSeat(token) {
  for (const item of [onDevice, inTab]) {
    item.write(item.read().filter((seat) => seat.token !== token));
  }
}

/** @returns {Seat | null} */
export function latestSeatInTab() {
  return inTab.read()[0] ?? null;
}

/**
 * The way back to a seat in this room. A tab that reloads takes its own seat without asking.
 * @param {string} code
 * @returns {Rejoin | null}
 */
export function rejoinEntry(code) {
  const own = inTab.read().find((seat) => seat.code === code);
  const seat = own ?? onDevice.read().find((seat) => seat.code === code);
  return seat ? { type: "rejoin", code, token: seat.token, take_over: Boolean(own) } : null;
}
