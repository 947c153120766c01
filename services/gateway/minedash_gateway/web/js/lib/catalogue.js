/** Looks texts up in a catalogue of i18next's JSON v4 layout. Grammar comes from `Intl`. */

/** @typedef {{[name: string]: string | Entries}} Entries */
/** @typedef {string | Node} Part */

/**
 * Besides filling placeholders, `context` picks `key_CONTEXT`, and `count` a plural form, or with
 * `ordinal` an ordinal one. `defaultValue` is shown as it is, if the catalogue lacks the key.
 * @typedef {Record<string, Part | Part[] | number | boolean | undefined>} Params
 */

/** `{{name}}`, `{{name, format}}` or `{{name, format(option: value; option: value)}}`. */
const PLACEHOLDER = /\{\{(\w+)(?:, (\w+)(?:\((.*?)\))?)?\}\}/g;

export class Catalogue {
  #locale;
  #texts;
  #fallback;
  #cardinals;
  #ordinals;

  /**
   * @param {string} locale
   * @param {Entries} entries
   * @param {Catalogue} [fallback] For the keys that `entries` lacks.
   */
  constructor(locale, entries, fallback) {
    this.#fallback = fallback;
    this.#locale = locale;
    this.#texts = new Map(flatten(entries));
    this.#cardinals = new Intl.PluralRules(locale);
    this.#ordinals = new Intl.PluralRules(locale, { type: "ordinal" });
  }

  /**
   * Only the catalogue's own text is searched for placeholders, so a name stays as it was typed.
   * @param {string} key
   * @param {Params} params
   * @returns {Part[]} Text, and between it any parameters that are nodes.
   */
  parts(key, params = {}) {
    const text = this.#find(key, params);
    if (text === undefined) {
      if (this.#fallback) return this.#fallback.parts(key, params);
      if (params.defaultValue === undefined) console.error(`The catalogue lacks ${key}.`);
      return [String(params.defaultValue ?? key)];
    }
    /** @type {Part[]} */
    const parts = [];
    let from = 0;
    for (const match of text.matchAll(PLACEHOLDER)) {
      const [placeholder, name, format, options] = match;
      parts.push(text.slice(from, match.index), ...this.#format(params[name], format, options));
      from = match.index + placeholder.length;
    }
    return joinText([...parts, text.slice(from)]);
  }

  /**
   * @param {string} key
   * @param {Params} params
   */
  #find(key, { context, count, ordinal }) {
    const suffixes = [""];
    if (typeof count === "number") {
      const [prefix, rules] = ordinal ? ["_ordinal_", this.#ordinals] : ["_", this.#cardinals];
      const forms = [...(count ? [] : ["zero"]), rules.select(count), "other"];
      suffixes.unshift(...forms.map((form) => prefix + form));
    }
    return (context ? [`${key}_${context}`, key] : [key])
      .flatMap((stem) => suffixes.map((suffix) => this.#texts.get(stem + suffix)))
      .find((text) => text !== undefined);
  }

  /**
   * @param {Params[string]} value
   * @param {string | undefined} format
   * @returns {Part[]}
   */
  #format(value, format, options = "") {
    if (value instanceof Node) return [value];
    if (!format) return [String(value)];
    const pairs = options.split(";").map((option) => option.split(":").map((word) => word.trim()));
    const settings = Object.fromEntries(pairs);
    if (!Array.isArray(value)) return [Number(value).toLocaleString(this.#locale, settings)];
    // `Intl` takes only strings, so each item's index stands in for it.
    return new Intl.ListFormat(this.#locale, settings)
      .formatToParts(Object.keys(value))
      .map((part) => (part.type === "element" ? value[Number(part.value)] : part.value));
  }
}

/**
 * @param {Entries} entries
 * @returns {[key: string, text: string][]}
 */
function flatten(entries, prefix = "") {
  return Object.entries(entries).flatMap(([name, entry]) =>
    typeof entry === "string" ? [[prefix + name, entry]] : flatten(entry, `${prefix}${name}.`),
  );
}

/**
 * A browser's translator makes more sense of one text node than of several.
 * @param {Part[]} parts
 */
function joinText(parts) {
  /** @type {Part[]} */
  const joined = [];
  for (const part of parts) {
    const last = joined[joined.length - 1];
    if (typeof last === "string" && typeof part === "string") joined[joined.length - 1] += part;
    else if (part) joined.push(part);
  }
  return joined;
}
