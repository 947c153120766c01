/** Room codes as people type them, and links that other devices can open. */

import { CODE_ALPHABET, CODE_LENGTH } from "../protocol/constants.js";
import { appUrl, getServerInfo } from "./api.js";

const CODE = new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`);
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/**
 * The code in any case, with stray spaces or dashes, or inside an invite link.
 * @param {string} typed
 * @returns {string | null}
 */
export function parseCode(typed) {
  const text = typed.normalize("NFKC").toUpperCase();
  const inLink = text.match(/.*\/(?:R|WATCH)\/([^/?#\s]+)/s)?.[1];
  const code = (inLink ?? text).replace(/[^\p{L}\p{N}]/gu, "");
  return CODE.test(code) ? code : null;
}

/**
 * The address to give to others, who cannot use "localhost".
 * @param {string} path
 */
export async function publicUrl(path) {
  const info = await getServerInfo().catch(() => null);
  const lan = isLoopback(location.href) ? info?.lan_url : null;
  return new URL(path, info?.public_url ?? lan ?? appUrl("")).href;
}

/** @param {string} url */
export function isLoopback(url) {
  return LOOPBACK.test(new URL(url).hostname);
}

/** @param {string} invite */
export function qrUrl(invite) {
  return appUrl(`api/qr.svg?url=${encodeURIComponent(invite)}`);
}
