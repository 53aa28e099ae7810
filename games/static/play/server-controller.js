// The game controller that talks to the game's socket.

/** @import { ControllerListener, Request, Snapshot } from "./game-controller.js" */
/** @import { Mark } from "../board/rules.js" */
/** @import { Socket, SocketListener } from "../base/socket.js" */
import { cookie, SIGN_IN_MS } from "../base/cookies.js";
import { gettext } from "../base/i18n.js";
import { recall, remember } from "../base/storage.js";
import { begins, COMPUTER_PACE_MS } from "./game-controller.js";
import { stillToSend, Unsent } from "./unsent.js";

/**
 * @typedef {{ type: "welcome", seats: Mark[], game: Snapshot }} Welcome
 * @typedef {{ type: "refused", code: string, message: string, request?: string, game?: Snapshot }} Refused
 * @typedef {{ type: "suggestion", move: string, ply: number, helped_another?: boolean }} Suggestion
 * @typedef {Welcome | Snapshot | Refused | Suggestion | { type: "beat" | "named" }} Incoming
 * @typedef {(path: string, listener: SocketListener<Incoming>) => Socket<Incoming>} Connect
 */

const HELPED_ANOTHER = gettext(
  "Another unfinished game of yours is at this position, so it is now marked as helped too.",
);
const RETRY_MS = 1000;

/** A game that the server keeps. Moves show at once. They and all else are sent until answered. */
export class ServerController {
  receivedAt = performance.now();
  linkProblem = "";
  wasSignedOut = false;

  #listener;
  #socket;
  #unsent;
  /** The ply of the move that is on the wire. */
  #sentPly = -1;
  /** The requests that are on the wire. @type {Set<Request>} */
  #sent = new Set();
  #turnBeganAt = performance.now();
  #movedAt = -Infinity;
  #paceTimer = 0;

  /**
   * @param {Welcome} welcome
   * @param {ControllerListener} listener
   * @param {Connect} connect
   */
  constructor({ seats, game }, listener, connect) {
    this.#listener = listener;
    this.seats = seats;
    this.game = game;
    this.#noteSeats();
    this.#unsent = new Unsent(game.id);
    const left = seats.length ? this.#unsent.recall(game) : { moves: game.moves, requests: [] };
    this.moves = left.moves;
    this.requests = left.requests;
    this.#socket = connect(`/ws/play/${game.id}/`, {
      message: (message) => this.#receive(message),
      state: () => listener.changed(),
    });
  }

  get link() {
    return this.#socket.state;
  }

  /** @param {string} move */
  play(move) {
    this.moves = [...this.moves, move];
    this.#movedAt = performance.now();
    this.#listener.changed();
    this.#sendNext();
  }

  /** @param {Request} request */
  request(request) {
    this.requests = [...this.requests, request];
    this.#listener.changed();
    this.#sendNext();
  }

  /** Ask for a sign of life. If none comes, the link counts as down. */
  probe() {
    this.#socket.sendAndExpectAnswer({ type: "sync" });
  }

  /** Send nothing more of what is waiting, because the device has taken it over. */
  giveUpWaiting() {
    this.moves = this.game.moves;
    this.requests = [];
    this.#forgetWhatWasSent();
    this.#unsent.forget();
  }

  close() {
    clearTimeout(this.#paceTimer);
    this.#socket.close();
  }

  /** @param {Incoming} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        return this.#welcomed(message);
      case "snapshot":
        return this.#adoptAtPace(message);
      case "suggestion":
        this.#answered("hint");
        this.#listener.changed();
        if (message.helped_another) this.#listener.notice(HELPED_ANOTHER);
        return this.#listener.hint(message.move, message.ply);
      case "named":
        this.#answered("names");
        return this.#listener.changed();
      case "refused":
        return this.#refused(message);
    }
  }

  /** It is believed even if its version is lower, as it is once a back-up has been restored. */
  #welcomed(/** @type {Welcome} */ { seats, game }) {
    const hasJustLostSeat = this.seats.length && !seats.length;
    const lostMoves = game.version < this.game.version && !begins(this.game.moves, game.moves);
    this.seats = seats;
    // A sign-in may be only half done, so the server is asked once more.
    if (hasJustLostSeat) setTimeout(() => this.#socket.reconnect(), SIGN_IN_MS);
    else this.#noteSeats();
    this.#forgetWhatWasSent();
    clearTimeout(this.#paceTimer);
    this.#show(game);
    if (lostMoves) {
      this.#listener.notice(gettext("The server has gone back to an earlier point in this game."));
    }
  }

  /** The tab remembers an account's seat, since a sign-out loads the page again. */
  #noteSeats() {
    const { seats, game } = this;
    const isAccount = !cookie("identity").startsWith("guest");
    if (seats.length) remember("seated-in", isAccount ? game.id : null, "sessionStorage");
    this.wasSignedOut = !seats.length && recall("seated-in", "sessionStorage") === game.id;
  }

  /** @param {Refused} refusal */
  #refused({ code, message, request, game }) {
    if (code === "too-fast" || (request && code === "try-again" && request !== "hint")) {
      setTimeout(() => {
        this.#forgetWhatWasSent();
        this.#sendNext();
      }, RETRY_MS);
      return;
    }
    if (!request) this.linkProblem = message;
    if (request === "move" && code !== "repeated") {
      this.moves = this.game.moves;
      this.#sentPly = -1;
    }
    this.#answered(request);
    this.#show(game && game.version >= this.game.version ? game : this.game);
    if (code !== "repeated") this.#listener.notice(message);
  }

  /** @param {string | undefined} type */
  #answered(type) {
    this.requests = this.requests.filter((request) => request.type !== type);
  }

  #forgetWhatWasSent() {
    this.#sentPly = -1;
    this.#sent.clear();
  }

  /** @param {Snapshot} game */
  #adoptAtPace(game) {
    const wait = this.#movedAt + COMPUTER_PACE_MS - performance.now();
    const isReply = game.computer_side && game.moves.length > this.moves.length;
    if (!isReply || wait <= 0) return this.adopt(game);
    clearTimeout(this.#paceTimer);
    this.#paceTimer = setTimeout(() => this.adopt(game), wait);
  }

  /** @param {Snapshot} game */
  adopt(game) {
    if (game.version >= this.game.version) this.#show(game);
  }

  /** @param {Snapshot} game */
  #show(game) {
    const [shown, confirmed] = [this.moves, this.game.moves.length];
    const kept = stillToSend(shown, confirmed, game);
    if (game !== this.game) this.receivedAt = performance.now();
    if (game.moves.length !== confirmed) {
      this.#turnBeganAt = performance.now();
      this.#sentPly = -1;
    }
    this.game = game;
    this.moves = kept ?? game.moves;
    // An undo can only be judged once the move before it has arrived.
    if (!kept) this.requests = this.requests.filter((one) => !isResolved(one, game, this.seats));
    this.#listener.changed();
    if (!kept && shown.length > confirmed && !begins(shown, game.moves)) {
      const move = shown[confirmed];
      this.#listener.notice(
        gettext("The game had moved on, so %(move)s was taken back.", { move }),
      );
    }
    this.#sendNext();
  }

  #sendNext() {
    const ply = this.game.moves.length;
    const move = this.moves[ply];
    this.#unsent.keep(ply, this.moves, this.requests);
    if (move && ply !== this.#sentPly) {
      const think_ms = Math.max(0, Math.round(this.#movedAt - this.#turnBeganAt));
      const sent = this.#socket.sendAndExpectAnswer({ type: "move", move, ply, think_ms });
      if (sent) this.#sentPly = ply;
    }
    const allSent = !move || (this.#sentPly === ply && this.moves.length === ply + 1);
    // A request must not overtake the moves that were played before it.
    for (const request of allSent ? this.requests : []) {
      if (!this.#sent.has(request) && this.#socket.sendAndExpectAnswer(request))
        this.#sent.add(request);
    }
  }
}

/**
 * Whether a game shows that a request has had its effect, or can no longer have one.
 * The server acknowledges most requests only by the game that results.
 * @param {Request} request
 * @param {Snapshot} game
 * @param {Mark[]} seats the asker's
 */
function isResolved({ type, kind, number, ply }, game, seats) {
  switch (type) {
    case "offer": {
      if (kind === "rematch" ? game.rematch : game.reason) return true;
      // If the opponent's offer took that number, the server has still to answer this one.
      const isTheirs = game.offer_by !== null && !seats.includes(game.offer_by);
      return game.offer_number >= Number(number) && !isTheirs;
    }
    case "accept":
    case "decline":
      return !game.offer || game.offer_number !== number;
    case "names":
      return false; // it has an answer of its own
    case "undo":
      return Boolean(game.reason) || game.moves.length < Number(ply);
    default:
      return Boolean(game.reason);
  }
}
