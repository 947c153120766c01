/** The language that a player has chosen. It is a cookie, so that pages arrive in that language. */

import { Problem } from "../lib/problems.js";
import { appUrl, getServerInfo } from "../net/api.js";

const COOKIE = "minedash_language";
const YEAR_S = 365 * 24 * 3600;

/** Empty while the device follows its browser. */
export function chosenLanguage() {
  return document.cookie.match(`(?:^|; )${COOKIE}=([\\w-]+)`)?.[1] ?? "";
}

/**
 * Reloads the page in that language. Rejects with a `Problem`.
 * @param {string} code
 */
export async function chooseLanguage(code) {
  // Offline, a reload would leave the player with the browser's error page.
  await getServerInfo();
  store(code);
  if (chosenLanguage() !== code) throw new Problem("storage_refused");
  location.reload();
}

/** @param {string} code */
function store(code) {
  const { pathname } = new URL(appUrl(""));
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API
  document.cookie = `${COOKIE}=${code}; path=${pathname}; max-age=${code ? YEAR_S : 0}; samesite=lax`;
}

/** Another tab may have chosen since. */
export const loadedWith = chosenLanguage();
// Safari keeps a script's cookie for only a week.
if (loadedWith) store(loadedWith);
// The back-forward cache may bring back a page from before the choice.
window.addEventListener("pageshow", () => chosenLanguage() !== loadedWith && location.reload());
