/** Seat tokens. The device keeps its latest few, and each tab keeps the one that it plays. */

import { storedItem } from "../storage.js";

/** @import {Animal, Join, Rejoin, Welcome} from "../../protocol/types.js" */

/**
 * @typedef {object} SeatToken
 * @property {string} code
 * @property {string} token
 * @property {number} [seen_at] When it was last sat in, if there was anything to come back to.
 * @property {boolean} [left] Its token then only says who is back.
 */

const MOST_SEATS = 8;
/** So long does a room last with nobody in it. */
const OFFERED_FOR_MS = 30 * 60_000;

/** @param {"localStorage" | "sessionStorage"} area */
const seatsIn = (area) =>
  storedItem({
    key: "seats",
    version: 2,
    // Version 2 added `seen_at` and `left`. Without them, a seat is rejoined but not offered.
    upgrades: { 1: (seats) => seats },
    noun: "seats",
    area,
    empty: /** @type {SeatToken[]} */ ([]),
    isValid: (seats) => seats.every(isSeatToken),
  });

const onDevice = seatsIn("localStorage");
const inTab = seatsIn("sessionStorage");

/** @param {SeatToken} seat */
export function isSeatToken({ code, token }) {
  return typeof code === "string" && typeof token === "string";
}

/**
 * @param {Welcome} welcome
 * @param {string | null} [formerToken] Of the seat that this one follows on from.
 */
export function rememberSeat({ code, token }, formerToken = null) {
  if (!token) return;
  for (const item of [onDevice, inTab]) {
    const seats = item.read();
    const isOwn = (/** @type {SeatToken} */ seat) => [token, formerToken].includes(seat.token);
    const seat = { ...seats.find(isOwn), code, token, seen_at: undefined, left: undefined };
    item.write([seat, ...seats.filter((other) => !isOwn(other))].slice(0, MOST_SEATS));
  }
}

/**
 * @param {string} token
 * @param {Pick<SeatToken, "seen_at" | "left">} changes
 */
export function updateSeat(token, changes) {
  for (const item of [onDevice, inTab]) {
    item.write(item.read().map((seat) => (seat.token === token ? { ...seat, ...changes } : seat)));
  }
}

/**
 * The seat that the player may have lost by accident: by a closed tab, or a stray swipe.
 * @param {string} [exceptToken]
 */
export function seatToOffer(exceptToken, now = Date.now()) {
  return [...inTab.read(), ...onDevice.read()].find(
    ({ token, left, seen_at = 0 }) =>
      !left && token !== exceptToken && now - seen_at < OFFERED_FOR_MS,
  );
}

/**
 * The way into a room, by this device's seat if it has one. A tab that reloads takes its own seat
 * without asking.
 * @param {string} code
 * @param {string | null} name
 * @param {Animal | null} [animal]
 * @returns {Join | Rejoin}
 */
export function entryTo(code, name, animal) {
  const own = inTab.read().find((seat) => seat.code === code);
  const seat = onDevice.read().find((seat) => seat.code === code);
  // What the device knows is newer, if another tab has left that seat or come back to it.
  const isOwn = own && !own.left && !(seat?.left && seat.token === own.token);
  if (isOwn) return { type: "rejoin", code, token: own.token, take_over: true };
  if (seat && !seat.left) return { type: "rejoin", code, token: seat.token, take_over: false };
  return { type: "join", code, name, animal, former_token: (seat ?? own)?.token };
}
