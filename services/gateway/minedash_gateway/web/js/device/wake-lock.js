let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/**
 * Keeps the screen on, where the browser allows it.
 * @param {boolean} wanted
 */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  const shouldHold = isWanted && !document.hidden && "wakeLock" in navigator;
  lock = shouldHold ? navigator.wakeLock.request("screen").catch(() => null) : null;
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renew);
