let isWanted = false;
/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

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
  lock = lock.then(async (held) => {
    if (!isWanted || document.hidden || !("wakeLock" in navigator)) {
      held?.release();
      return null;
    }
    return held && !held.released ? held : navigator.wakeLock.request("screen").catch(() => null);
  });
}

// The browser drops the lock whenever the page is hidden, and Safari grants one only after a tap.
document.addEventListener("visibilitychange", renew);
for (const type of ["pointerup", "click", "keydown"]) window.addEventListener(type, renew, true);
