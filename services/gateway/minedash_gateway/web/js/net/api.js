import { Problem } from "../lib/problems.js";
import { KEY_HEADER } from "../protocol/constants.js";

/** @import {ServerInfo} from "../protocol/types.js" */

// Read once: the page's own address changes as the player moves between screens.
const BASE = document.baseURI;

/** @param {string} path Relative to the app's base, which may be under a proxy's prefix. */
export function appUrl(path) {
  return new URL(path, BASE).href;
}

/** This page's path under the app's base, such as `r/KWPTR`. */
export function appPath() {
  return location.pathname.slice(new URL(BASE).pathname.length);
}

/**
 * Rejects with a `Problem`.
 * @param {string} path
 * @param {{key?: string, method?: string}} [options] `key` is the device's, for the tables.
 * @returns {Promise<unknown>}
 */
export async function getJson(path, { key, method } = {}) {
  const headers = key ? { [KEY_HEADER]: key } : undefined;
  const asked = fetch(appUrl(path), { cache: "no-store", method, headers });
  const response = await asked.catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  throw body?.message ? Problem.of(body) : new Problem("unreachable");
}

export function getServerInfo() {
  return /** @type {Promise<ServerInfo>} */ (getJson("api/info"));
}
