/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined} Attribute */
/** @typedef {Record<string, Attribute | ((event: Event) => void)>} Props */

/**
 * Builds an element. Strings become text, never markup; `onclick` and the like become listeners.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @template {Element} E
 * @param {E} el
 * @param {Props} props
 * @param {Child[]} children
 */
function fill(el, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") el.addEventListener(name.slice(2), value);
    else setAttribute(el, name, value);
  }
  for (const child of children) if (child) el.append(child);
  return el;
}

/**
 * Null removes the attribute. So does false, except from ARIA states, which spell it out.
 * @param {Element} el
 * @param {string} name
 * @param {Attribute} value
 */
export function setAttribute(el, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) el.toggleAttribute(name, value);
  else if (value === null || value === undefined) el.removeAttribute(name);
  else if (el.getAttribute(name) !== String(value)) el.setAttribute(name, String(value));
}

/** @type {WeakMap<Element, string>} */
const contents = new WeakMap();

/**
 * Leaves content alone if it is what was last set, so that a live region does not repeat it and a
 * browser's translation of it stands. It goes by markup, so the children must have no listeners.
 * @param {Element} el
 * @param {Child[]} children
 */
export function setContent(el, ...children) {
  const markup = JSON.stringify(children.map((c) => (c instanceof Element ? [c.outerHTML] : c)));
  if (contents.get(el) === markup) return;
  contents.set(el, markup);
  el.replaceChildren();
  fill(el, {}, children);
}

/**
 * Keeps one row per item in `parent`. Rows outlive updates, and so keep focus and presses.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => string | number} keyOf
 * @param {(item: Item) => {el: Element, update: (item: Item) => void}} createRow
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, keyOf, createRow) {
  /** @type {Map<string | number, ReturnType<typeof createRow>>} */
  const rows = new Map();
  return (items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, row] of rows) {
      if (keys.has(key)) continue;
      row.el.remove();
      rows.delete(key);
    }
    items.forEach((item, index) => {
      const row = rows.get(keyOf(item)) ?? createRow(item);
      rows.set(keyOf(item), row);
      row.update(item);
      const occupant = parent.children[index] ?? null;
      if (occupant !== row.el) parent.insertBefore(row.el, occupant);
    });
  };
}

/**
 * Calls `tick` twenty times a second, until `el` is out of the page.
 * @param {Element} el
 * @param {() => void} tick
 */
export function whileShown(el, tick) {
  const timer = setInterval(() => (el.isConnected ? tick() : clearInterval(timer)), 50);
}

/**
 * Plays the CSS animation of a class, from its start.
 * @param {HTMLElement} el
 * @param {string} className
 */
export function replay(el, className) {
  el.classList.remove(className);
  void el.offsetWidth;
  el.classList.add(className);
}

export const CONTROLS = "a, button, input, select, label, summary";

/** @param {Element} el */
export function isShown(el) {
  return el.getClientRects().length > 0;
}

/** The topmost is last. */
export function openDialogs() {
  return [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
}

/**
 * Calls `listener` when elements have been added, removed, hidden or shown, before any more input.
 * @param {() => void} listener
 */
export function onElementsChange(listener) {
  /** @param {MutationRecord} record */
  function matters({ target, attributeName, oldValue, addedNodes, removedNodes }) {
    if (attributeName)
      return /** @type {Element} */ (target).getAttribute(attributeName) !== oldValue;
    return [...addedNodes, ...removedNodes].some((node) => node instanceof HTMLElement);
  }
  new MutationObserver((records) => records.some(matters) && listener()).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open"],
    attributeOldValue: true,
  });
}
