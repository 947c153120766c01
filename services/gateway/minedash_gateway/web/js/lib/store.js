/** @template {object} State */
export class Store {
  /** @type {Set<(state: State, before: State) => void>} */
  #listeners = new Set();

  /** @param {State} state */
  constructor(state) {
    /** Replaced on every change and never mutated, so parts can be compared with `===`. */
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const before = this.state;
    this.state = { ...before, ...changes };
    for (const listener of [...this.#listeners]) listener(this.state, before);
  }

  /**
   * @param {(state: State, before: State) => void} listener
   * @returns {() => void} Ends the subscription.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
