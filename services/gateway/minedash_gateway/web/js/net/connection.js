/** A WebSocket that keeps itself connected, and notices when it has silently died. */

import { randomSecret } from "../lib/numbers.js";
import { PROTOCOL_VERSION } from "../protocol/constants.js";
import { appUrl, getServerInfo } from "./api.js";

/** @import {Command, Entry, Ping, ServerMessage} from "../protocol/types.js" */

/**
 * @typedef {object} Owner
 * @property {() => Entry} entry What to say first, asked afresh for each attempt.
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(ms: number) => void} onRoundTrip
 * @property {(cause: "connecting" | "offline" | "blocked") => void} onDown Blocked: HTTP works, but
 *   WebSockets do not.
 */

const WELCOME_WITHIN_MS = 8000;
const PING_AFTER_MS = 3000;
const PONG_WITHIN_MS = 2500;
const RETRY_MS = [100, 400, 1000, 2000];
/** One such failure may be a server that came up just after the attempt. */
const FAILURES_THAT_MEAN_BLOCKED = 3;

const CLIENT = randomSecret();

export class Connection {
  #owner;
  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #closed = false;
  #isPageAway = false;
  #failures = 0;
  #failuresWithHttpUp = 0;
  /** When the entry, or the latest ping, was sent. */
  #askedAt = 0;
  /** The one thing that is due next: a retry, a ping, or giving up on the socket. */
  #timer = 0;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    document.addEventListener("visibilitychange", this.#wake);
    window.addEventListener("online", this.#wake);
    window.addEventListener("pagehide", this.#leavePage);
    window.addEventListener("pageshow", this.#returnToPage);
    this.#connect();
  }

  get isOpen() {
    return this.#welcomed && this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Command | Ping} message Dropped unless the socket is open. */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /** @param {number} delayMs */
  reconnectAfter(delayMs) {
    this.#discardSocket();
    // Spread out, since a whole room loses its server at the same moment.
    this.#schedule(() => this.#connect(), delayMs * (1 + Math.random() / 2));
  }

  close() {
    this.#closed = true;
    this.#discardSocket();
    clearTimeout(this.#timer);
    document.removeEventListener("visibilitychange", this.#wake);
    window.removeEventListener("online", this.#wake);
    window.removeEventListener("pagehide", this.#leavePage);
    window.removeEventListener("pageshow", this.#returnToPage);
  }

  #connect() {
    const socket = new WebSocket(appUrl("ws").replace(/^http/, "ws"));
    let opened = false;
    socket.onopen = () => {
      opened = true;
      this.#failuresWithHttpUp = 0;
      const entry = { ...this.#owner.entry(), protocol: PROTOCOL_VERSION, client: CLIENT };
      this.#askedAt = performance.now();
      socket.send(JSON.stringify(entry));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost(opened);
    this.#socket = socket;
    this.#schedule(() => this.#lost(opened), WELCOME_WITHIN_MS);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const waitedMs = performance.now() - this.#askedAt;
    if (message.type === "welcome") {
      this.#welcomed = true;
      this.#failures = 0;
      this.#ping(); // To know the round trip before the first tap.
    }
    if (this.#welcomed) this.#schedule(() => this.#ping(), PING_AFTER_MS);
    if (message.type !== "pong") this.#owner.onMessage(message);
    if (message.type === "welcome" || message.type === "pong") this.#owner.onRoundTrip(waitedMs);
  }

  #ping() {
    this.#askedAt = performance.now();
    this.send({ type: "ping" });
    this.#schedule(() => this.#lost(true), PONG_WITHIN_MS);
  }

  /** @param {boolean} hadOpened */
  #lost(hadOpened) {
    this.reconnectAfter(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    if (!hadOpened) this.#checkHttp();
    const blocked = this.#failuresWithHttpUp >= FAILURES_THAT_MEAN_BLOCKED;
    this.#owner.onDown(blocked ? "blocked" : "offline");
  }

  async #checkHttp() {
    const isUp = await getServerInfo().catch(() => null);
    this.#failuresWithHttpUp = isUp && !this.#welcomed ? this.#failuresWithHttpUp + 1 : 0;
  }

  /** A phone that has slept may hold a socket that looks open and is not. */
  #wake = () => {
    if (document.hidden || this.#isPageAway) return;
    if (this.#welcomed) this.#ping();
    else if (!this.#socket) this.#connect();
  };

  /** In the back-forward cache, the browser would keep the socket alive, and the room waiting. */
  #leavePage = () => {
    this.#isPageAway = true;
    this.#discardSocket();
    clearTimeout(this.#timer);
    this.#owner.onDown("connecting");
  };

  #returnToPage = () => {
    if (!this.#isPageAway) return;
    this.#isPageAway = false;
    this.#connect();
  };

  /**
   * @param {() => void} action
   * @param {number} delayMs
   */
  #schedule(action, delayMs) {
    clearTimeout(this.#timer);
    if (!this.#closed) this.#timer = setTimeout(action, delayMs);
  }

  #discardSocket() {
    const socket = this.#socket;
    this.#socket = null;
    this.#welcomed = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
