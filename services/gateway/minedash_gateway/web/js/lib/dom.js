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

/**
 * Leaves equal text alone, so that a live region does not repeat it.
 * @param {Element} el
 * @param {string} text
 */
export function setText(el, text) {
  if (el.textContent !== text) el.textContent = text;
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
