// The player's latest games as this device last showed them, to open with no connection.

/** @import { GameController, Seat, Snapshot } from "./game-controller.js" */
/** @import { Names } from "./names.js" */
/** @import { Mark, Variant } from "../board/rules.js" */
import { offlineCache, outbox, randomId } from "../base/player-store.js";
import { other } from "../board/rules.js";
import { strengthFor } from "./cached-report.js";
import { givenNames, withNames } from "./names.js";

/**
 * @typedef {{ seats: Mark[], game: Snapshot, dueAt?: number }} KnownGame
 * @typedef {{ id?: string, variant: Variant, level: number | null, creature?: string | null, matched?: boolean, side: Mark, names?: Names, firstMove?: string }} Options
 */

const GAMES_KEPT = 20;

/** @param {string} id @returns {KnownGame | undefined} */
export const knownGame = (id) => offlineCache.find(`game ${id}`);

/** The latest first. @returns {KnownGame[]} */
export function knownGames() {
  return offlineCache
    .all("game ")
    .map(({ content }) => content)
    .reverse();
}

/** Without other people's names, and without the times that would not stay true. @param {GameController} controller */
export function noteGame({ seats, game, dueAt }) {
  const { id, version, mode, start, moves, computer_side, result, reason } = game;
  const { assisted, replied_on_device, given_plies, days_per_move } = game;
  const facts = { id, version, mode, start, moves, result, reason, assisted, replied_on_device };
  const copy = {
    ...newGame({ ...game, side: other(computer_side ?? "o") }).game,
    ...facts,
    given_plies,
    days_per_move,
  };
  offlineCache.keep(`game ${id}`, { seats, game: withNames(copy, givenNames(game)), dueAt });
  for (const { name } of offlineCache.all("game ").slice(0, -GAMES_KEPT)) {
    if (!outbox.find(name)) offlineCache.discard(name);
  }
}

/** A game that begins on this device. @param {Options} options */
export function newSoloGame(options) {
  const { matched, variant, side } = options;
  return newGame(matched ? { ...options, level: strengthFor(variant, side).level } : options);
}

/** @param {Options} options `side` is the player's against the computer @returns {KnownGame} */
function newGame(options) {
  const { id = randomId(), variant, level, matched = false, side, names, firstMove } = options;
  const computerSide = level ? other(side) : null;
  /** @param {Mark} mark @returns {Seat} */
  const seat = (mark) => ({
    name: "",
    stand_in: mark === computerSide ? "computer" : "side",
    clock_ms: null,
    away: false,
    claimable_in_ms: null,
    series_score: 0,
    rating: null,
    rating_change: null,
  });
  /** @type {Snapshot} */
  const game = {
    type: "snapshot",
    id,
    version: 0,
    mode: level ? "computer" : "same-device",
    variant,
    start: null,
    moves: firstMove ? [firstMove] : [],
    given_plies: 0,
    x: seat("x"),
    o: seat("o"),
    computer_side: computerSide,
    level,
    creature: options.creature ?? null,
    matched,
    assisted: false,
    replied_on_device: false,
    rated: false,
    days_per_move: null,
    result: null,
    reason: null,
    running_clock: null,
    clock_starts_in_ms: 0,
    abort_in_ms: null,
    waiting: false,
    stalled_in_ms: null,
    given_back_ms: 0,
    outage_ms: 0,
    offer: null,
    offer_by: null,
    offer_number: 0,
    offer_declined_by: null,
    rematch: null,
  };
  return { seats: level ? [side] : ["x", "o"], game: withNames(game, names) };
}
