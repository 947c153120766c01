/**
 * Fingers and pens, as on a phone. Each touch stands alone, and acts on the square where it
 * landed: a tap if it lifts soon, and a hold if it stays. A touch that travels, that stops a gliding
 * board, or that is part of a pinch, does nothing.
 */

import { RIGHT } from "./mouse.js";

/** @import {Context, Output, PointerInput, Press} from "./gestures.js" */

/**
 * @typedef {object} Touch
 * @property {PointerInput} start
 * @property {number} cell
 * @property {"tap" | "hold" | null} onLift
 * @property {number} dueAt When it becomes a hold.
 * @property {boolean} marks Whether its hold sets a mark.
 */

/** A finger may wander this far and still be tapping. */
export const WOBBLE_PX = 12;
/** Fingers that land this close together and stay are a grip, or the start of a pinch. */
const TOGETHER_MS = 100;
/** After a flick, a touch is meant to stop it, even if the board has already hit its edge. */
const AFTER_FLICK_MS = 250;
/** A board that moved this recently still looks to be moving. */
const AFTER_GLIDE_MS = 150;
/** A glide's scroll events come no further apart than this, even on a slow phone. */
const GLIDE_GAP_MS = 500;

export class Fingers {
  /** @type {Map<PointerInput["pointer"], Touch>} */
  #touches = new Map();
  /** The browser has taken a touch over, to scroll by. */
  #isPanning = false;
  #glidesUntil = -Infinity;
  #isStillFrom = -Infinity;

  get isDown() {
    return this.#touches.size > 0;
  }

  get dueAt() {
    return Math.min(...this.#live().map((touch) => touch.dueAt));
  }

  /** @returns {Press[]} */
  get presses() {
    return this.#live().map(({ cell, onLift, marks }) => ({
      cell,
      marks: onLift === "hold" && marks,
    }));
  }

  /**
   * @param {PointerInput} input
   * @param {Context} context
   * @returns {Output[]}
   */
  feed(input, context) {
    if (context.isPinching) this.#dropAll();
    if (input.type === "down") return this.#land(input, context);
    const touch = this.#touches.get(input.pointer);
    if (!touch) return [];
    if (input.type === "move") {
      const travel = Math.hypot(input.x - touch.start.x, input.y - touch.start.y);
      // All of them, since the other finger of a pinch may not move at all.
      if (touch.onLift && travel > WOBBLE_PX) this.#dropAll();
      return [];
    }
    this.#touches.delete(input.pointer);
    if (input.type === "up") return touch.onLift ? [intentOf(touch, context)] : [];
    this.#isPanning = context.scrolls;
    return [];
  }

  /**
   * @param {number} now
   * @param {Context} context
   */
  passTime(now, context) {
    return this.#live().flatMap((touch) => (now >= touch.dueAt ? this.#hold(touch, context) : []));
  }

  /**
   * The system's own hold, which may be shorter than ours.
   * @param {Context} context
   */
  menu(context) {
    return this.#live().flatMap((touch) => this.#hold(touch, context));
  }

  /**
   * Only scrolling that a finger began counts, not the page's own.
   * @param {number} at
   */
  scroll(at) {
    if (!this.#isPanning && at > this.#glidesUntil) return;
    this.#glide(at, AFTER_GLIDE_MS);
    this.#dropAll();
  }

  /** @param {number} at */
  lift(at) {
    if (this.#isPanning) this.#glide(at, AFTER_FLICK_MS);
    this.#isPanning = false;
  }

  /**
   * @param {PointerInput} start
   * @param {Context} context
   * @returns {Output[]}
   */
  #land(start, { holdMs, isSwapped, isPinching }) {
    const { pointer, cell, at, button, isFirst } = start;
    if (isFirst) {
      this.#touches.clear();
      this.#isPanning = false;
    }
    if (cell === null) return [];
    const isPenButton = button === RIGHT;
    const isMoving = isPinching || this.#isPanning || at < this.#isStillFrom;
    const onLift = isPenButton || isMoving ? null : "tap";
    this.#touches.set(pointer, { start, cell, onLift, dueAt: at + holdMs, marks: !isSwapped });
    return isPenButton ? [{ intent: "mark", cell }] : [];
  }

  /**
   * @param {Touch} touch
   * @param {Context} context
   * @returns {Output[]}
   */
  #hold(touch, context) {
    touch.dueAt = Infinity;
    const isGrip = [...this.#touches.values()].some(
      (other) => other !== touch && Math.abs(other.start.at - touch.start.at) < TOGETHER_MS,
    );
    if (isGrip) touch.onLift = null;
    if (isGrip || !context.canMark(touch.cell)) return [];
    touch.onLift = "hold";
    // The finger may only be resting before a drag or a pinch, so the hold waits for it to lift.
    if (context.zooms) return [];
    const output = intentOf(touch, context);
    touch.onLift = null;
    return [output];
  }

  /**
   * @param {number} at
   * @param {number} looksMovingMs
   */
  #glide(at, looksMovingMs) {
    this.#glidesUntil = at + GLIDE_GAP_MS;
    this.#isStillFrom = Math.max(this.#isStillFrom, at + looksMovingMs);
  }

  #dropAll() {
    for (const touch of this.#touches.values()) touch.onLift = null;
  }

  #live() {
    return [...this.#touches.values()].filter((touch) => touch.onLift);
  }
}

/**
 * @param {Touch} touch
 * @param {Context} context
 * @returns {Output}
 */
function intentOf({ cell, onLift, marks: holdMarks }, { canMark }) {
  const marks = (onLift === "hold") === holdMarks;
  return { intent: marks && canMark(cell) ? "mark" : "tap", cell };
}
