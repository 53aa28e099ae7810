// The lobby socket as the page's parts see it: the latest state, and requests that get answers.

/** @import { ChatLine, Done, Incoming, Offers, Request, Roster, State } from "./protocol.js" */
import { SIGN_IN_MS } from "../base/cookies.js";
import { toast } from "../base/dialog.js";
import { find, setText } from "../base/dom.js";
import { setSending } from "../base/forms.js";
import { gettext } from "../base/i18n.js";
import { confirmIdentity } from "../base/identity.js";
import { Socket } from "../base/socket.js";

const OFFLINE = gettext("You are not connected just now. Try again in a moment.");

/** @typedef {{ state: State, line: ChatLine, roster: Roster, offers: Offers, status: string }} Events */

export class Link {
  /** Why the server will not have this page, if it has said. */
  problem = "";
  /** The latest. @type {State | undefined} */
  state;

  #events = new EventTarget();
  #socket;
  /** The server answers in order. @type {((answer: Done | Error) => void)[]} */
  #awaiting = [];
  /** @type {{ text: string, answer: Promise<Done | Error> } | undefined} */
  #latest;
  /** Each takes back a message that the link is down. @type {(() => void)[]} */
  #retractions = [];

  /** @param {string} path */
  constructor(path) {
    /** @type {Socket<Incoming>} */
    this.#socket = new Socket(path, {
      message: (message) => this.#receive(message),
      state: (status) => {
        for (const settle of this.#awaiting.splice(0)) settle(new Error(OFFLINE));
        if (status === "open") for (const retract of this.#retractions.splice(0)) retract();
        document.body.dataset.lobbyLink = status;
        this.#emit("status", status);
      },
    });
  }

  /**
   * @template {keyof Events} K
   * @param {K} type
   * @param {(detail: Events[K]) => void} listener
   */
  on(type, listener) {
    this.#events.addEventListener(type, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /**
   * @param {Request} request
   * @param {(reason: string) => void} [refused] shows why it failed, in place of a toast.
   *     It is given an empty text when that is no longer so.
   * @returns {Promise<Done | null>} null if it failed
   */
  async request(request, refused) {
    // A quick tap on a page that has just opened waits for its link.
    if (this.#socket.state === "connecting") await this.#nextStatus();
    const answer = await this.#send(request);
    if (!(answer instanceof Error)) return answer;
    refused?.(answer.message);
    const shown = refused ? null : toast(answer.message);
    if (this.#socket.state !== "open") {
      this.#retractions.push(() => (shown ? shown.remove() : refused?.("")));
    }
    return null;
  }

  #nextStatus() {
    return new Promise((resolve) =>
      this.#events.addEventListener("status", resolve, { once: true }),
    );
  }

  /**
   * On a slow link, a button that is pressed again shares the answer that is on its way.
   * @param {Request} request
   */
  #send(request) {
    const text = JSON.stringify(request);
    if (this.#awaiting.length && this.#latest?.text === text) return this.#latest.answer;
    /** @type {Promise<Done | Error>} */
    const answer = new Promise((settle) => {
      if (this.#socket.sendAndExpectAnswer(request)) this.#awaiting.push(settle);
      else settle(new Error(this.problem || OFFLINE));
    });
    this.#latest = { text, answer };
    return answer;
  }

  /**
   * Make a form send a request. A refusal shows in its `.error`, and its fields stay as they are.
   * @param {HTMLFormElement} form
   * @param {(fields: Record<string, unknown>) => Request} toRequest
   * @param {(done: Done, sent: Request) => void} succeeded
   */
  bindForm(form, toRequest, succeeded) {
    const error = find(".error", form);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      setSending(form, true);
      setText(error, "");
      const request = toRequest(fieldsOf(form, event.submitter));
      const done = await this.request(request, (reason) => setText(error, reason));
      setSending(form, false);
      if (done) succeeded(done, request);
    });
    for (const type of ["input", "reset"]) form.addEventListener(type, () => setText(error, ""));
  }

  /** @param {Incoming} message */
  #receive(message) {
    if (message.type === "done") {
      this.#awaiting.shift()?.(message);
    } else if (message.type === "refused") {
      // The socket sends `sync` by itself, so nobody here is waiting for that answer.
      const settle = message.request === "sync" ? undefined : this.#awaiting.shift();
      if (settle) settle(new Error(message.message));
      else this.problem = message.message;
      if (message.code === "no-player") setTimeout(confirmIdentity, SIGN_IN_MS);
    } else if (message.type !== "beat") {
      this.problem = "";
      if (message.type === "state") this.state = message;
      this.#emit(message.type, message);
    }
  }

  /** @param {keyof Events} type @param {unknown} detail */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/**
 * Before Safari 16.4, `FormData` cannot be given the button that was pressed.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 */
function fieldsOf(form, pressed) {
  const fields = new FormData(form);
  if (pressed instanceof HTMLButtonElement && pressed.name) fields.set(pressed.name, pressed.value);
  return Object.fromEntries(fields);
}
