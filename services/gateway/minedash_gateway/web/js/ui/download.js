import { h } from "../lib/dom.js";

/** Safari reads the file only after the player has agreed to the download. */
const KEEP_FILE_MS = 60_000;

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
