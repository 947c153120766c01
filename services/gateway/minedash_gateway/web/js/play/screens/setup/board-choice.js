/** Setup's boards: the three usual ones, and the others, which go under More options. */

import { settings } from "../../../device/choices.js";
import { isSameBoard } from "../../../lib/boards.js";
import { h, setContent } from "../../../lib/dom.js";
import { describeShape, joinFacts, SIZES } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { RACE_SHAPES } from "../../../protocol/constants.js";
import { sizeCard } from "../../../sizes/card.js";
import { CUSTOM_FACTS, customForm } from "../../../sizes/custom-form.js";
import { choice, choiceGroup } from "../../../ui/controls.js";

/** @import {Shape} from "../../../lib/boards.js" */
/** @import {Session} from "../../../net/session.js" */
/** @import {RoomView} from "../../../protocol/types.js" */
/** @import {RoomState} from "../../visit.js" */

/** @typedef {keyof typeof RACE_SHAPES | "custom"} RaceSize */

/** @type {RaceSize[]} */
const OTHER_SIZES = ["large", "expert", "custom"];

/**
 * @param {Session} session
 * @param {() => void} showOthers Opens More options.
 */
export function boardChoices(session, showOthers) {
  /** The host has picked Custom here, whether or not the server has taken its numbers. */
  let isCustomPicked = false;
  /** Then the form is the host's, and no longer follows the room. */
  let isEdited = false;
  // Two groups, since Tab skips a group whose checked button is out of sight.
  const usual = SIZES.map((size) => radio("size", size));
  const others = OTHER_SIZES.map((size) => radio("other-size", size));
  const form = customForm(settings.state.solo_custom, askForCustom);
  const chosen = h("button", { type: "button", class: "chosen-board", onclick: showOthers });
  const usualEl = choiceGroup(
    t("setup.board"),
    h("div", { class: "stack sizes usual" }, ...usual.map(({ el }) => el), chosen),
  );
  const othersEl = choiceGroup(
    t("setup.more_boards"),
    h("div", { class: "stack sizes" }, ...others.map(({ el }) => el), form.el),
  );
  for (const { size, face } of usual) {
    const { width, height } = RACE_SHAPES[size];
    face.style.setProperty("--columns", String(width));
    face.style.setProperty("--rows", String(height));
  }
  form.el.addEventListener("input", () => {
    isEdited = isCustomPicked = true;
    session.redraw();
  });
  // An iPhone leaves the field only after the tap that picked another board.
  form.el.addEventListener("change", () => isCustomPicked && form.submit());

  /**
   * @template {RaceSize} Size
   * @param {string} group
   * @param {Size} size
   */
  function radio(group, size) {
    return { size, ...choice(group, () => pick(size)) };
  }

  /** @param {RaceSize} size */
  function pick(size) {
    isCustomPicked = size === "custom";
    if (isCustomPicked) {
      isEdited = true;
      form.submit();
      session.redraw();
      form.el.scrollIntoView({ block: "nearest" });
    } else if (session.send({ type: "set_options", size }) && isAlone()) {
      settings.change({ solo_size: size });
    }
  }

  /** @param {Shape} shape */
  async function askForCustom(shape) {
    await session.request({ type: "set_options", size: "custom", ...shape }, "room");
    if (!isAlone()) return;
    settings.change({ solo_custom: shape });
    if (isCustomPicked) settings.change({ solo_size: "custom" });
  }

  /** What is chosen alone is remembered for the next solo game. */
  const isAlone = () => session.state.room?.seats.length === 1;

  /**
   * Start waits for this, so that it deals what the form shows, or nothing.
   * @returns {Promise<boolean>} False if the form has a problem, which is then in view.
   */
  async function settle() {
    if (!isCustomPicked || (await form.submit())) return true;
    showOthers();
    form.el.scrollIntoView({ block: "center" });
    return false;
  }

  /**
   * @param {RoomState} state
   * @param {boolean} areOthersShown
   */
  function update({ room }, areOthersShown) {
    const { options } = room;
    if (!isEdited && options.size === "custom") form.fill(options);
    const current = isCustomPicked ? "custom" : options.size;
    const isTaken = isSameBoard(options, { size: "custom", ...form.read() });
    for (const { size, input, face } of [...usual, ...others]) {
      input.checked = size === current;
      setContent(face, ...card(size, room, isTaken));
    }
    form.el.hidden = current !== "custom";
    const other = OTHER_SIZES.find((size) => size === current);
    if (other) setContent(chosen, ...card(other, room, isTaken));
    // It does not appear while the others are in view, where it would move them under the finger.
    if (!other || !areOthersShown) chosen.hidden = !other;
  }

  return { usualEl, othersEl, settle, update };
}

/**
 * @param {RaceSize} size
 * @param {RoomView} room
 * @param {boolean} isCustomTaken The room has the board that is in the form.
 */
function card(size, { options, seats }, isCustomTaken) {
  if (size === "custom" && !isCustomTaken) return sizeCard(size, CUSTOM_FACTS, "solo");
  const board =
    size === "custom" ? { ...options, limit_s: options.time_limit_s } : RACE_SHAPES[size];
  const limit =
    seats.length > 1 && board.limit_s && t("setup.limit", { minutes: board.limit_s / 60 });
  return sizeCard(size, joinFacts(describeShape(board), limit), "solo");
}
