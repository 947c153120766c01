/**
 * Calls `listener` at each last sure chance to store something: a phone may close a hidden page
 * without another word.
 * @param {() => void} listener
 * @returns {() => void} Stops.
 */
export function whenPutAway(listener) {
  const ifHidden = () => document.hidden && listener();
  document.addEventListener("visibilitychange", ifHidden);
  window.addEventListener("pagehide", listener);
  return () => {
    document.removeEventListener("visibilitychange", ifHidden);
    window.removeEventListener("pagehide", listener);
  };
}
