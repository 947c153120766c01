/** Takes a room code from a remote's arrows and Enter, or from a keyboard. */

import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { parseCode } from "../net/links.js";
import { CODE_ALPHABET, CODE_LENGTH } from "../protocol/constants.js";
import { button, homeLink } from "../ui/controls.js";
import { languageButton } from "../ui/settings/language-dialog.js";

const COLUMNS = 6;

/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {(code: string) => void} onCode
 * @param {{code?: string, problem?: string}} [form]
 */
export function codeEntry(onCode, { code, problem } = {}) {
  const field = h("input", {
    class: "field code-field",
    value: code,
    "aria-label": t("common.room_code"),
    placeholder: "•".repeat(CODE_LENGTH),
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const complaint = h("p", { class: "problem", role: "alert" }, problem);
  const letters = [...CODE_ALPHABET].map((letter) => button(letter, () => add(letter)));
  for (const letter of letters) letter.translate = false;
  const erase = button(t("tv.delete"), () => fill(field.value.slice(0, -1)), { kind: "quiet" });
  const watch = h("button", { class: "button primary" }, t("tv.watch"));
  const language = languageButton();
  const keys = h("div", { class: "keypad" }, ...letters, erase, watch, language);
  const form = h("form", { class: "stack", onsubmit: submit }, field, complaint, keys);

  /** What the arrows travel over, row by row. A wide control stands in several columns. */
  const places = [
    ...Array(COLUMNS).fill(field),
    ...letters,
    ...Array(COLUMNS / 2).fill(erase),
    ...Array(COLUMNS / 2).fill(watch),
    ...Array(COLUMNS).fill(language),
  ];

  /** @param {string} text */
  function fill(text) {
    field.value = text;
    setContent(complaint, "");
  }

  /** @param {string} letter */
  function add(letter) {
    fill((field.value.length < CODE_LENGTH ? field.value : "") + letter);
    if (field.value.length === CODE_LENGTH) watch.focus();
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const parsed = parseCode(field.value);
    if (parsed) onCode(parsed);
    else setContent(complaint, t("join.not_a_code"));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = STEPS[event.key];
    const isInField = event.target === field;
    if (step && !(isInField && step[1])) {
      event.preventDefault();
      moveFocus(places.indexOf(event.target), step);
    } else if (!isInField && /^(\S|Backspace)$/.test(event.key)) {
      // The key then lands in the field, and so does a paste.
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    }
  }

  /**
   * Wraps round at the edges, which saves presses.
   * @param {number} from
   * @param {[rows: number, columns: number]} step
   */
  function moveFocus(from, [rows, columns]) {
    let to = from;
    while (places[to] === places[from]) {
      const column = (to + columns + COLUMNS) % COLUMNS;
      to = (to - (to % COLUMNS) + rows * COLUMNS + column + places.length) % places.length;
    }
    places[to].focus();
  }

  form.addEventListener("keydown", onKey);
  const intro = h(
    "div",
    { class: "stack" },
    homeLink(),
    h("h1", {}, t("tv.title")),
    h("p", { class: "muted" }, t("tv.intro")),
  );
  // Not the field: on a TV, that would raise a keyboard that hides the keys.
  return { el: h("main", { class: "tv entry" }, intro, form), firstField: letters[0] };
}
