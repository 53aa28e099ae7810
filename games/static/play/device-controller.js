// The game controller for play with no connection.

import { gettext } from "../base/i18n.js";
/** @import { DeviceGame } from "./device-game.js" */
/** @import { KnownGame } from "./known-games.js" */
/** @import { ControllerListener, Request } from "./game-controller.js" */
/** @import { Computer } from "../computer/computer.js" */
/** @import { Strength } from "../computer/levels.js" */
import { heldBack } from "../base/outbox-sender.js";
import { outbox } from "../base/player-store.js";
import { mayDownloadComputer } from "../base/preferences.js";
import { endingOf, lineFrom, positionOf, undoIn } from "./device-game.js";
import { COMPUTER_PACE_MS } from "./game-controller.js";
import { withNames } from "./names.js";

/** Before a reply that this tab's player did not just ask for. The link may be back by then. */
const UNPROMPTED_MS = 1200;
/** The tab in which the move was made has this long to reply first. */
const OTHER_TAB_MS = 4000;
const RETRY_MS = 3000;

/** A computer or two-player game that this device runs, with every change put in the outbox. */
export class DeviceController {
  /** @type {Request[]} */
  requests = [];
  receivedAt = 0;

  #listener;
  #computer;
  #name;
  #line;
  #thought = new AbortController();
  #lacksComputer = false;
  #turnBeganAt = Number.NaN;

  /**
   * It carries on from the outbox, if that has more of the game.
   * @param {KnownGame} known
   * @param {ControllerListener} listener
   * @param {Computer} computer
   */
  constructor({ seats, game }, listener, computer) {
    this.seats = seats;
    this.game = game;
    this.#listener = listener;
    this.#computer = computer;
    this.#name = `game ${game.id}`;
    this.#line = this.#inOutbox ?? lineFrom(game);
    this.#show(this.#line, UNPROMPTED_MS);
  }

  get moves() {
    return this.game.moves;
  }

  get link() {
    return this.#lacksComputer ? "down" : "offline";
  }

  get linkProblem() {
    if (this.#lacksComputer) {
      return gettext("The computer is not on this device yet. It plays when the link returns.");
    }
    return outbox.isOnlyInThisPage(this.#name)
      ? gettext("This browser cannot keep the game. It is lost if you leave while offline.")
      : "";
  }

  /** Whether it has anything that the server has not. */
  get isAhead() {
    return Boolean(this.#inOutbox);
  }

  /** @param {string} move */
  play(move) {
    const think_ms = [...(this.#line.think_ms ?? [])];
    think_ms[this.moves.length] = Math.round(performance.now() - this.#turnBeganAt);
    this.#change({ moves: [...this.moves, move], think_ms });
  }

  /** @param {Request} request */
  request(request) {
    if (request.type === "names")
      this.#change({ names: { x: String(request.x), o: String(request.o) } });
    if (this.game.reason) return;
    if (request.type === "undo") this.#change(undoIn(this.#line));
    else if (request.type === "resign") this.#change({ resigned: true });
    else if (request.type === "hint") this.#hint(request);
  }

  /** For a game that begins here. */
  announce() {
    this.#change({});
  }

  /** Take in what another tab has played. */
  syncWithOutbox() {
    const line = this.#inOutbox;
    if (line && JSON.stringify(line) !== JSON.stringify(this.#line)) this.#show(line, OTHER_TAB_MS);
  }

  stop() {
    this.#thought.abort();
    heldBack.delete(this.#name);
  }

  /** @returns {DeviceGame | undefined} */
  get #inOutbox() {
    return outbox.find(this.#name)?.json;
  }

  /** @param {Partial<DeviceGame>} changes */
  #change(changes) {
    const revision = this.#line.revision + 1;
    const line = { ...this.#line, ...changes, revision, moved_at: Date.now() };
    outbox.keep(this.#name, { url: "/play/upload/", json: line, isLate: true });
    this.#show(line, COMPUTER_PACE_MS);
    this.#listener.changed();
  }

  /** @param {DeviceGame} line @param {number} replyInMs at the soonest */
  #show(line, replyInMs) {
    this.stop();
    this.#thought = new AbortController();
    const plies = line.moves.length;
    if (!plies || plies !== this.moves.length) this.#turnBeganAt = performance.now();
    this.#line = line;
    this.requests = [];
    this.#lacksComputer = false;
    this.game = {
      ...withNames(this.game, line.names),
      moves: line.moves,
      given_plies: line.given_plies ?? 0,
      assisted: line.assisted,
      ...endingOf(line),
    };
    if (!this.game.reason && positionOf(line).turn === line.computer_side) this.#reply(replyInMs);
  }

  /** @param {number} soonestMs */
  async #reply(soonestMs) {
    const { signal } = this.#thought;
    // Or the server would choose a reply too.
    if (!this.#lacksComputer) heldBack.add(this.#name);
    const pause = new Promise((resolve) => setTimeout(resolve, soonestMs));
    const { level, creature, matched_rating: rating } = this.#line;
    const move = await this.#ask(rating ? { rating } : (creature ?? Number(level)), signal);
    await pause;
    if (signal.aborted) return;
    if (move) {
      this.game = { ...this.game, replied_on_device: true };
      return this.play(move);
    }
    heldBack.delete(this.#name);
    this.#lacksComputer = true;
    this.#listener.changed();
    this.#reply(RETRY_MS);
  }

  /** @param {Request} request */
  async #hint(request) {
    const { signal } = this.#thought;
    this.requests = [request];
    this.#listener.changed();
    const move = await this.#ask("strongest", signal);
    if (signal.aborted) return;
    if (move) {
      this.#change({ assisted: true });
      return this.#listener.hint(move, this.moves.length);
    }
    this.requests = [];
    this.#listener.changed();
    this.#listener.notice(gettext("The computer is not on this device yet, so there is no hint."));
  }

  /** @param {Strength} level @param {AbortSignal} signal */
  async #ask(level, signal) {
    if (!mayDownloadComputer()) return null;
    return this.#computer.move(positionOf(this.#line), level, signal).catch(() => null);
  }
}
