// A game as the outbox holds it, and each change that a player can make.

/** @import { Snapshot } from "./game-controller.js" */
/** @import { Names } from "./names.js" */
/** @import { Mark, Variant } from "../board/rules.js" */
import { other, replay } from "../board/rules.js";
import { strengthFor } from "./cached-report.js";
import { begins } from "./game-controller.js";
import { givenNames } from "./names.js";

/**
 * @typedef {object} DeviceGame
 * @property {string} key names this line of play, so that sending it twice makes one game
 * @property {number} revision rises with every change
 * @property {string} id
 * @property {Variant} variant
 * @property {string | null} start
 * @property {number | null} level
 * @property {string} [creature]
 * @property {number | null} matched_rating
 * @property {Mark | null} computer_side
 * @property {string[]} moves
 * @property {number[]} [think_ms]
 * @property {number} [given_plies]
 * @property {string[][]} undone the lines that were taken back, which the server may still hold
 * @property {boolean} assisted
 * @property {boolean} resigned
 * @property {Names} [names]
 * @property {number} began_at
 * @property {number} moved_at
 */

const LINES_KEPT = 50;

/** @param {Snapshot} game @returns {DeviceGame} */
export function lineFrom(game) {
  const { id, variant, start, level, computer_side, moves, given_plies, assisted, reason } = game;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // A snapshot lacks it, since it gives the player's rating away.
  const matched_rating = game.matched
    ? strengthFor(variant, other(computer_side ?? "o")).rating
    : null;
  const terms = { id, variant, start, level, matched_rating, computer_side };
  const times = { began_at: Date.now(), moved_at: Date.now() };
  const resigned = reason === "resignation";
  const names = givenNames(game);
  return {
    key,
    revision: 0,
    ...terms,
    ...(game.creature && { creature: game.creature }),
    ...(names && { names }),
    moves,
    ...(given_plies ? { given_plies } : {}),
    undone: [],
    assisted,
    resigned,
    ...times,
  };
}

/** @param {DeviceGame} line */
export const positionOf = ({ variant, moves, start }) => replay(variant, moves, start);

/** @param {DeviceGame} line */
export function endingOf(line) {
  const { outcome, turn } = positionOf(line);
  if (outcome) return { result: outcome.result, reason: outcome.reason };
  if (!line.resigned) return { result: null, reason: null };
  return { result: line.computer_side ?? other(turn), reason: "resignation" };
}

/** Back to the last turn that a person took. @param {DeviceGame} line */
export function undoIn(line) {
  const { moves, computer_side } = line;
  const plies = computer_side && positionOf(line).turn !== computer_side ? 2 : 1;
  if (moves.length < plies) return {};
  const undone = [...line.undone.filter((earlier) => !begins(earlier, moves)), moves];
  // The oldest is the one that the server is likeliest to hold.
  if (undone.length > LINES_KEPT) undone.splice(1, 1);
  const kept = moves.slice(0, -plies);
  const given_plies = line.given_plies && Math.min(line.given_plies, kept.length);
  return { moves: kept, given_plies, undone, assisted: true };
}
