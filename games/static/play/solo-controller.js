// The game controller that passes a game between the server and the device.

import { onStoreChange } from "../base/device-store.js";
/** @import { KnownGame } from "./known-games.js" */
/** @import { GameController, ControllerListener, Request, Snapshot } from "./game-controller.js" */
/** @import { Connect } from "./server-controller.js" */
/** @import { OutboxResponse } from "../base/outbox-sender.js" */
/** @import { Computer } from "../computer/computer.js" */
import { flushOutbox, onOutboxResponse } from "../base/outbox-sender.js";
import { outbox, randomId } from "../base/player-store.js";
import { DeviceController } from "./device-controller.js";
import { turnOf } from "./game-controller.js";
import { newSoloGame } from "./known-games.js";
import { givenNames } from "./names.js";
import { ServerController } from "./server-controller.js";
import { praiseFor } from "./solo-report.js";
import { Unsent } from "./unsent.js";

/**
 * @typedef {object} Surroundings
 * @property {Computer} computer
 * @property {Connect} [connect] left out for a game that the device runs until the page is left
 * @property {(id: string) => void} movedOn this page has come to show a game that it was not made for
 */

const LOOK_MS = 1000;
/** The device takes over once it has found the server behind so many times running. */
const PATIENCE = 4;

/**
 * A computer or two-player game. The server runs it while it answers. Otherwise the device does,
 * until the server has all that was played there.
 */
export class SoloController {
  /** @type {ServerController | null} */
  #server = null;
  /** @type {DeviceController | null} */
  #device = null;
  #listener;
  #surroundings;
  #wait = { version: -1, looks: 0 };

  /**
   * @param {KnownGame} known
   * @param {ControllerListener} listener
   * @param {Surroundings} surroundings
   */
  constructor(known, listener, surroundings) {
    this.#listener = listener;
    this.#surroundings = surroundings;
    if (surroundings.connect) {
      const welcome = { type: /** @type {const} */ ("welcome"), ...known };
      const changed = () => this.#chooseSide();
      this.#server = new ServerController(welcome, { ...listener, changed }, surroundings.connect);
      queueMicrotask(changed);
      setInterval(() => this.#watchServer(), LOOK_MS);
    } else {
      const unsent = new Unsent(known.game.id);
      const device = this.#runHere(known);
      queueMicrotask(() => {
        carryOn(device, unsent.recall(known.game));
        unsent.forget();
      });
    }
    onStoreChange(() => {
      this.#device?.syncWithOutbox();
      this.#chooseSide();
    });
    onOutboxResponse((response) => this.#onResponse(response));
  }

  /** @returns {GameController} */
  get #inCharge() {
    return /** @type {GameController} */ (this.#device ?? this.#server);
  }

  get game() {
    return this.#inCharge.game;
  }

  get seats() {
    return this.#inCharge.seats;
  }

  get moves() {
    return this.#inCharge.moves;
  }

  get requests() {
    return this.#inCharge.requests;
  }

  get receivedAt() {
    return this.#inCharge.receivedAt;
  }

  get link() {
    return this.#inCharge.link;
  }

  get linkProblem() {
    return this.#inCharge.linkProblem;
  }

  get wasSignedOut() {
    return this.#inCharge.wasSignedOut;
  }

  get computer() {
    return this.#surroundings.computer;
  }

  /** @returns {string} */
  get praise() {
    return praiseFor(this);
  }

  /** Whether the server has all of the game. */
  get isSaved() {
    return !this.#device?.isAhead;
  }

  /** @param {string} move */
  play(move) {
    this.#inCharge.play(move);
  }

  /** @param {Request} request */
  request(request) {
    if (request.kind !== "rematch") return this.#inCharge.request(request);
    // If the server is slow, the device begins the same game.
    const id = String(request.game_id ?? randomId());
    if (!this.#device) return this.#inCharge.request({ ...request, game_id: id });
    if (!this.game.reason) return;
    const given = givenNames(this.game);
    const names = given && { x: given.o, o: given.x };
    const side = rematchSide(this.game);
    this.#moveOn(newSoloGame({ ...this.game, id, side, names })).announce();
  }

  /** Begin a game at an earlier position of this one. @param {number} ply @param {string} id */
  playFrom(ply, id) {
    const { start, moves } = this.game;
    const { seats, game } = newSoloGame({ ...this.game, id, side: this.seats[0] });
    const given = { start, moves: moves.slice(0, ply), given_plies: ply, assisted: true };
    this.#moveOn({ seats, game: { ...game, ...given } }).announce();
  }

  /** For a game that the server has never heard of. */
  begin() {
    this.#device?.announce();
  }

  #chooseSide() {
    const server = this.#server;
    if (server && !this.#device) {
      if (server.link === "down" || outbox.find(`game ${server.game.id}`)) this.#takeOver(server);
    } else if (server?.link === "open" && this.isSaved) {
      this.#device?.stop();
      this.#device = null;
    } else if (server?.link === "open" && this.#wait.version !== server.game.version) {
      this.#wait.version = server.game.version;
      flushOutbox();
    }
    this.#listener.changed();
  }

  /** A link can be open and yet carry nothing, and a server can answer and yet store nothing. */
  #watchServer() {
    const server = this.#server;
    if (!server || this.#device || server.link === "refused") return;
    const { game, moves, requests } = server;
    const isSearching = turnOf(server) === game.computer_side && !game.reason;
    const isWaiting = isSearching || requests.length || moves.length > game.moves.length;
    const looks = isWaiting && game.version === this.#wait.version ? this.#wait.looks + 1 : 0;
    this.#wait = { version: game.version, looks: isWaiting ? Math.max(1, looks) : 0 };
    // A search may take long on a busy server, so then it is enough that the link works.
    const isOnlyThinking =
      moves.length === game.moves.length && requests.every(({ type }) => type === "hint");
    if (isOnlyThinking && server.link === "open") {
      if (looks > 1) server.probe();
    } else if (looks >= PATIENCE) {
      this.#takeOver(server);
      this.#listener.changed();
    }
  }

  /** @param {ServerController} server */
  #takeOver(server) {
    const { seats, game, moves, requests } = server;
    const device = this.#runHere({ seats, game });
    this.#wait = { version: -1, looks: 0 };
    carryOn(device, { moves, requests });
    server.giveUpWaiting();
    const rematch = requests.find(({ kind }) => kind === "rematch");
    if (rematch) this.request(rematch);
  }

  /** @param {KnownGame} known */
  #runHere(known) {
    this.#device?.stop();
    this.#device = new DeviceController(known, this.#listener, this.#surroundings.computer);
    return this.#device;
  }

  /** @param {KnownGame} known */
  #moveOn(known) {
    this.#server?.close();
    this.#server = null;
    const device = this.#runHere(known);
    this.#surroundings.movedOn(known.game.id);
    return device;
  }

  /** @param {OutboxResponse} response */
  #onResponse({ name, entry, answer: { game } }) {
    if (name !== `game ${this.game.id}` || !game) return;
    if (game.id === this.game.id) return this.#server?.adopt(game);
    // It went on elsewhere too, so this line is now a game of its own. If the player has moved
    // again meanwhile, the next response will say the same.
    if (outbox.find(name)?.json.revision > entry.json.revision) return;
    this.#moveOn({ seats: this.seats, game });
    this.#listener.changed();
  }
}

/** Against the computer, the loser moves first. A draw swaps sides. @param {Snapshot} game */
function rematchSide({ computer_side, result }) {
  if (!computer_side || result === computer_side) return "x";
  return result === "draw" ? computer_side : "o";
}

/**
 * Play on the device what was on its way to the server.
 * @param {DeviceController} device
 * @param {{ moves: string[], requests: Request[] }} unsent
 */
function carryOn(device, { moves, requests }) {
  if (device.isAhead) return;
  for (const move of moves.slice(device.moves.length)) device.play(move);
  for (const request of requests) device.request(request);
}
