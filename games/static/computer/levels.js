// How a level picks its move, as in games/ai/levels.py. The levels themselves are data from there.

import { MOVES } from "../board/rules.js";
import { COMPLETING_SQUARES, HAS_LINE, hasSquare } from "./grid.js";
import { Search } from "./search.js";
import { ANY_BOARD, boardOfMove, State, UNDECIDED, WIN } from "./state.js";

/** @import { Position, Variant } from "../board/rules.js" */
/** @import { Evaluator } from "./evaluator.js" */
/** @import { ScoredMove } from "./search.js" */

/**
 * @typedef {number | string | { rating: number }} Strength a level, a creature, "strongest", or the nearest rung
 *
 * @typedef {object} Level a rung of the ladder
 * @property {number} [number] if it is one of the five levels
 * @property {string} creature the named opponent that plays it, if any
 * @property {Record<Variant, number>} ratings
 * @property {number} expansions 0 only glances at each move
 * @property {number} greed what a glance adds to the merit of taking a board
 * @property {number} hesitancy what it takes from the merit of leaving two in a row
 * @property {number} noise the most merit that it gives up by misjudging a move
 * @property {boolean} sees_every_win
 *
 * @typedef {object} Limits
 * @property {number} [timeLimitMs] after which it makes do with the search so far
 * @property {AbortSignal} [signal]
 */

const EXPANSIONS_BETWEEN_LOOKS = 100; // at the clock
const MS_BETWEEN_PAUSES = 100; // a browser may stretch each pause to 4 ms

/**
 * Throws if there is no such level. Of two rungs that are equally near, the weaker is found.
 * @param {Level[]} levels from the weakest @param {Strength} wanted @param {Variant} variant
 */
export function findLevel(levels, wanted, variant) {
  if (typeof wanted === "object") {
    const distance = (/** @type {Level} */ rung) => Math.abs(rung.ratings[variant] - wanted.rating);
    return levels.reduce((nearest, rung) => (distance(rung) < distance(nearest) ? rung : nearest));
  }
  const isWanted = (/** @type {Level} */ rung) => [rung.number, rung.creature].includes(wanted);
  const level = wanted === "strongest" ? levels.at(-1) : levels.find(isWanted);
  if (!level) throw new Error(`there is no level ${wanted}`);
  return level;
}

/**
 * Every legal move as a level judges it, before noise. Rejects if the game is over.
 * @param {Position} position @param {Level} level @param {Evaluator} evaluator
 * @param {Limits} [limits]
 * @returns {Promise<ScoredMove[]>}
 */
export async function judgeMoves(position, level, evaluator, limits = {}) {
  const state = State.of(position);
  if (!level.expansions) {
    return state.legalMoves().map((move) => glanceAt(state, move, level, evaluator));
  }
  const search = new Search(state, evaluator, level.expansions);
  await growWithin(search, limits);
  return search.scoredMoves();
}

/**
 * The name of the move that a level plays, such as "e5".
 * @param {ScoredMove[]} moves @param {Level} level @param {() => number} [random]
 */
export function pickMove(moves, level, random = Math.random) {
  // After a proof, noise would only delay a win, hasten a loss or ease a draw.
  const noise = level.sees_every_win && bestOf(moves).proven ? 0 : level.noise;
  const misjudged = moves.map((scored) => ({ ...scored, merit: scored.merit - noise * random() }));
  return MOVES[bestOf(misjudged).move];
}

/** @param {ScoredMove[]} moves */
function bestOf(moves) {
  return moves.reduce((best, scored) => (scored.merit > best.merit ? scored : best));
}

/**
 * Judge a move by its own board, as a novice does, and not by where it sends the reply.
 * @param {State} state @param {number} move @param {Level} level @param {Evaluator} evaluator
 * @returns {ScoredMove}
 */
function glanceAt(state, move, level, evaluator) {
  const board = boardOfMove(move);
  const after = new State().copy(state).play(move);
  after.target = ANY_BOARD;
  const proven = after.result !== UNDECIDED;
  const score = proven ? after.result / WIN : 1 - evaluator.evaluate(after, board);
  const tempting = proven ? after.result === WIN : hasSquare(after.won[state.turn], board);
  const hesitancy = threatens(after, state.turn, board) ? level.hesitancy : 0;
  return { move, merit: score + (tempting ? level.greed : 0) - hesitancy, proven };
}

/**
 * Whether one more mark could take this board.
 * @param {State} state @param {number} side @param {number} board
 */
function threatens({ cells }, side, board) {
  const own = cells[side * 9 + board];
  return !HAS_LINE[own] && (COMPLETING_SQUARES[own] & ~cells[(1 - side) * 9 + board]) !== 0;
}

/** @param {Search} search @param {Limits} limits */
async function growWithin(search, { timeLimitMs = Infinity, signal }) {
  const deadline = performance.now() + timeLimitMs;
  let lastPause = performance.now();
  while (search.grow(EXPANSIONS_BETWEEN_LOOKS) && performance.now() < deadline) {
    if (performance.now() - lastPause < MS_BETWEEN_PAUSES) continue;
    // A thread hears its messages, and so a cancellation, only between tasks.
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    lastPause = performance.now();
  }
}
