// What the net sees of a position, as in games/ai/kernels/inputs.py.
//
// A side's *prospect* at an empty square is 0 if every line through it is blocked, and otherwise
// 1 + the most marks that the side has on one open line. A *pair* holds both sides' prospects, as
// `4 * own + theirs`. In the grid of boards, a prospect is called a *worth*. A side's *reach* in a
// board is its best prospect there.

import { COUNT, FULL, firstSquare, hasSquare, LINE_MASKS, SQUARES, tabulate } from "./grid.js";
import { ANY_BOARD, MAX_MOVES } from "./state.js";

/** @import { State } from "./state.js" */

const PAIRS = 16;
const FEW_CELLS = 4; // an open board with more empty cells than this counts as having this many

// Where each group of inputs starts. The first two have PAIRS inputs for each move.
const CELL = 0; // an empty cell of an open board: its pair
const PLAYABLE_CELL = CELL + MAX_MOVES * PAIRS; // the same, in the board to play
const BOARD = PLAYABLE_CELL + MAX_MOVES * PAIRS; // BOARD_INPUTS for each board
// Within one board's inputs:
const OWN_CHANCE = 0; // + 4 * worth + reach
const THEIR_CHANCE = OWN_CHANCE + PAIRS;
const CONTEST = THEIR_CHANCE + PAIRS; // + PAIRS * (empty cells - 1) + the pair of reaches
const OWN_BOARD = CONTEST + FEW_CELLS * PAIRS;
const THEIR_BOARD = OWN_BOARD + 1;
const TIED_BOARD = THEIR_BOARD + 1;
const BOARD_TO_PLAY = TIED_BOARD + 1;
const BOARD_INPUTS = BOARD_TO_PLAY + 1;
// These belong to no board, so a turn leaves them alone.
const URGENCY = BOARD + 9 * BOARD_INPUTS; // the board to play: + PAIRS * its worths + its reaches
const FREE_CHOICE = URGENCY + PAIRS * PAIRS;
export const INPUTS = FREE_CHOICE + 1;

// A *view* packs all that decides one board's inputs into a number: the mover's cells, and then
// these fields, which start at these bits.
const THEIR_CELLS = 9;
const WORTHS = 18;
export const PLACE = 22;
// A view's place is its board, or this much more for what is added by being the board to play.
const TO_PLAY = 9;
export const PLACES = TO_PLAY + ANY_BOARD + 1;

/** [square]: where a quarter turn of the grid takes it */
const QUARTER_TURN = [6, 3, 0, 7, 4, 1, 8, 5, 2];

const BASE_3 = tabulate((mask) =>
  SQUARES.reduce((sum, square) => (hasSquare(mask, square) ? sum + 3 ** square : sum), 0),
);

/** [a grid in base 3]: the prospects of its squares, in two bits each */
const PROSPECTS = new Int32Array(3 ** 9);
for (let held = 0; held <= FULL; held++) {
  for (let blocked = 0; blocked <= FULL; blocked++) {
    if (!(held & blocked)) PROSPECTS[gridIndex(held, blocked)] = workOutProspects(held, blocked);
  }
}

/**
 * One board, as the side to move sees it.
 * @param {State} state @param {number} board
 */
export function boardView(state, board) {
  const mover = state.turn;
  const other = 1 - mover;
  const worths = pairAt(
    PROSPECTS[gridIndex(state.won[mover], FULL ^ state.withinReach[mover])],
    PROSPECTS[gridIndex(state.won[other], FULL ^ state.withinReach[other])],
    board,
  );
  const own = state.cellsThatMatter(mover, board);
  const theirs = state.cellsThatMatter(other, board);
  return own | (theirs << THEIR_CELLS) | (worths << WORTHS) | (board << PLACE);
}

/** The board to play, or the free choice of one. @param {State} state */
export function targetView(state) {
  const view = state.target === ANY_BOARD ? ANY_BOARD << PLACE : boardView(state, state.target);
  return view + (TO_PLAY << PLACE);
}

/** The inputs that a view turns on. @param {number} view */
export function inputsOf(view) {
  const own = view & FULL;
  const theirs = (view >> THEIR_CELLS) & FULL;
  const worths = (view >> WORTHS) & (PAIRS - 1);
  const place = view >> PLACE;
  const isToPlay = place >= TO_PLAY;
  const board = isToPlay ? place - TO_PLAY : place;
  if (board === ANY_BOARD) return [FREE_CHOICE];
  const first = BOARD + board * BOARD_INPUTS;
  const empty = FULL ^ (own | theirs);
  if (!empty) return [first + (own === theirs ? TIED_BOARD : own ? OWN_BOARD : THEIR_BOARD)];

  const ownProspects = PROSPECTS[gridIndex(own, theirs)];
  const theirProspects = PROSPECTS[gridIndex(theirs, own)];
  const firstCell = (isToPlay ? PLAYABLE_CELL : CELL) + board * 9 * PAIRS;
  const inputs = [];
  let ownReach = 0;
  let theirReach = 0;
  for (let cells = empty; cells; cells &= cells - 1) {
    const cell = firstSquare(cells);
    const pair = pairAt(ownProspects, theirProspects, cell);
    inputs.push(firstCell + cell * PAIRS + pair);
    ownReach = Math.max(ownReach, pair >> 2);
    theirReach = Math.max(theirReach, pair & 3);
  }
  const reaches = 4 * ownReach + theirReach;
  if (isToPlay) {
    inputs.push(first + BOARD_TO_PLAY, URGENCY + PAIRS * worths + reaches);
  } else {
    inputs.push(
      first + OWN_CHANCE + 4 * (worths >> 2) + ownReach,
      first + THEIR_CHANCE + 4 * (worths & 3) + theirReach,
      first + CONTEST + PAIRS * (Math.min(COUNT[empty], FEW_CELLS) - 1) + reaches,
    );
  }
  return inputs;
}

/** The input that says the same of a position turned a quarter. @param {number} input */
export function turned(input) {
  if (input >= URGENCY) return input;
  if (input >= BOARD) {
    const board = Math.floor((input - BOARD) / BOARD_INPUTS);
    return input + (QUARTER_TURN[board] - board) * BOARD_INPUTS;
  }
  const move = Math.floor(input / PAIRS) % MAX_MOVES;
  const turnedMove = QUARTER_TURN[Math.floor(move / 9)] * 9 + QUARTER_TURN[move % 9];
  return input + (turnedMove - move) * PAIRS;
}

/** @param {number} held @param {number} blocked */
function gridIndex(held, blocked) {
  return BASE_3[held] + 2 * BASE_3[blocked];
}

/** @param {number} ownProspects @param {number} theirProspects @param {number} square */
function pairAt(ownProspects, theirProspects, square) {
  return 4 * ((ownProspects >> (2 * square)) & 3) + ((theirProspects >> (2 * square)) & 3);
}

/** @param {number} held @param {number} blocked */
function workOutProspects(held, blocked) {
  let prospects = 0;
  for (let empty = FULL ^ (held | blocked); empty; empty &= empty - 1) {
    const square = firstSquare(empty);
    let best = 0;
    for (const line of LINE_MASKS) {
      const isOpen = hasSquare(line, square) && !(line & blocked);
      if (isOpen) best = Math.max(best, 1 + COUNT[line & held]);
    }
    prospects |= best << (2 * square);
  }
  return prospects;
}
