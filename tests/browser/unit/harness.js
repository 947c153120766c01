/** Just enough of a test library. Each `test("…"` at the start of a line becomes a pytest item. */

export const names = [];
const bodies = new Map();

export function test(name, body) {
  names.push(name);
  bodies.set(name, body);
}

/** The body gets empty storage, and a function that moves a stopped clock on. */
export async function run(name) {
  localStorage.clear();
  sessionStorage.clear();
  const { setTimeout, clearTimeout } = window;
  try {
    await bodies.get(name)(stopTime());
  } finally {
    Object.assign(window, { setTimeout, clearTimeout });
    delete performance.now;
  }
}

export function equal(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value, comparable));
  if (got !== wanted) throw new Error(`Expected ${wanted}\n but got ${got}`);
}

function comparable(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) return `<${value}>`;
  return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
}

function stopTime() {
  const timers = new Set();
  let now = 0;
  performance.now = () => now;
  window.clearTimeout = (timer) => timers.delete(timer);
  window.setTimeout = (callback, ms) => {
    const timer = { callback, at: now + ms };
    timers.add(timer);
    return timer;
  };
  return (ms) => {
    const until = now + ms;
    for (;;) {
      const [next] = [...timers].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
      now = next?.at ?? until;
      if (!next) return;
      timers.delete(next);
      next.callback();
    }
  };
}
