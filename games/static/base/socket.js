// The WebSocket client that the game, the lobby and tournaments share.

import { language } from "./i18n.js";

/** @typedef {"connecting" | "open" | "down" | "refused"} LinkState */
/**
 * @template Incoming
 * @typedef {{ message(message: Incoming): void, state(state: LinkState): void }} SocketListener
 */

const RECONNECT = 4000;
const REFUSED = 4003;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** The server sends a beat every five seconds, so this much silence means a dead link. */
const SILENCE_MS = 13_000;
const ANSWER_MS = 4000;
/** After a restart every page is in the server's queue, and trying again only lengthens it. */
const OPENING_MS = 30_000;
/** Under the server's limit of 20, with room for messages that bunch up on the way. */
const SENDS_A_SECOND = 12;
/**
 * Each socket that fails makes Firefox hold the next one back for longer, up to a minute. So there,
 * a plain request first finds out whether the server is back.
 */
const ASKS_FIRST = navigator.userAgent.includes("Firefox/");

/**
 * A socket to the site that keeps itself connected.
 * @template Incoming
 */
export class Socket {
  /** @type {LinkState} */
  state = "connecting";

  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #asking = null;
  #closing = new AbortController();
  #failures = 0;
  /** The one timer: for the next attempt while down, else for giving up on this link. */
  #timer = 0;
  #awaitingAnswer = false;
  /** @type {string[]} */
  #outbox = [];
  #recentSends = 0;

  /**
   * @param {string} path
   * @param {SocketListener<Incoming>} listener
   */
  constructor(path, listener) {
    const query = language === "en" ? "" : `?language=${language}`;
    this.#url = `${location.origin.replace("http", "ws")}${path}${query}`;
    this.#listener = listener;
    this.#connect();
    const { signal } = this.#closing;
    addEventListener("online", () => this.#check(), { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), {
      signal,
    });
    // A page kept for the Back button must not go on counting as present.
    addEventListener("pagehide", () => this.#hangUp(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#drop(), { signal });
  }

  /**
   * @param {{ type: string } & Record<string, unknown>} message
   * @returns {boolean} false if the link is down, and so nothing was sent
   */
  send(message) {
    if (this.state !== "open") return false;
    this.#outbox.push(JSON.stringify(message));
    this.#flush();
    return true;
  }

  /**
   * Send a message that the server always answers, and reconnect if it does not.
   * @param {{ type: string } & Record<string, unknown>} message
   */
  sendAndExpectAnswer(message) {
    if (!this.send(message)) return false;
    if (!this.#awaitingAnswer) this.#dropAfter(ANSWER_MS);
    this.#awaitingAnswer = true;
    return true;
  }

  /** Start afresh, as whoever the session now is. */
  reconnect() {
    this.#drop();
  }

  /** For good. */
  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#limitAttempt();
    socket.onopen = () => this.#dropAfter(OPENING_MS);
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#awaitingAnswer = false;
      this.#dropAfter(SILENCE_MS);
      this.#enter("open");
      this.#listener.message(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      // After a sign-in in another tab, the new cookie is still on its way. Start with a pause.
      if (code === RECONNECT) this.#failures = Math.max(this.#failures, 2);
      if (code !== REFUSED) return this.#drop();
      this.#hangUp();
      this.#enter("refused");
    };
  }

  async #retry() {
    if (!ASKS_FIRST) return this.#connect();
    this.#hangUp();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#limitAttempt();
    const answer = await fetch("/up", { cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    // A proxy answers 502 for a server that is down.
    if (answer && answer.status < 500) this.#connect();
    else this.#drop();
  }

  #limitAttempt() {
    // Each failure allows longer, so that a very slow link still gets through in the end.
    this.#dropAfter(this.#failures % 4 === 3 ? SILENCE_MS : ANSWER_MS);
  }

  #check() {
    if (!this.sendAndExpectAnswer({ type: "sync" })) this.#retry();
  }

  #drop() {
    this.#hangUp();
    // The random part keeps a whole site's pages from returning in the same instant.
    const backOff = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#retry(), backOff * (0.5 + Math.random() / 2));
    this.#enter("down");
  }

  /** @param {number} ms */
  #dropAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#asking?.abort();
    this.#outbox = [];
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #flush() {
    while (this.#outbox.length && this.#recentSends < SENDS_A_SECOND) {
      this.#socket?.send(this.#outbox.shift() ?? "");
      this.#recentSends++;
      setTimeout(() => {
        this.#recentSends--;
        this.#flush();
      }, 1000);
    }
  }

  /** @param {LinkState} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.#listener.state(state);
  }
}
