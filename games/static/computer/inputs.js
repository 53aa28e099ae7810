// What the net sees of a position, as in games/ai/kernels/inputs.py.
//
// A side's *prospect* at an empty square is 0 if every line through it is blocked, and otherwise
// 1 + the most marks that the side has on one open line. A *pair* holds both sides' prospects, as
// `4 * own + theirs`. In the grid of boards, a prospect is called a *worth*. A side's *reach* in a
// board is its best prospect there. An *exit* is an empty cell that sends to a closed board.

import { COUNT, FULL, firstSquare, hasSquare, LINE_MASKS, SQUARES, tabulate } from "./grid.js";
import { ANY_BOARD, MAX_MOVES } from "./state.js";

/** @import { State } from "./state.js" */

const PAIRS = 16;
const BEGUN = 2; // prospects
const WINNING = 3;

// Counts of cells go up to these, which then stand for any more.
const MOST_WINNING = 2;
const MOST_BEGUN_LINES = 3;
const MOST_EXITS = 3;
const MOST_OTHERS = 5;
const SHAPES = (MOST_WINNING + 1) * (MOST_BEGUN_LINES + 1);

// Where each group of inputs starts.
const CELL_INPUTS = 2 * PAIRS; // for each move: its pair, + PAIRS for an exit
const CELL = 0; // an empty cell of an open board
const PLAYABLE_CELL = CELL + MAX_MOVES * CELL_INPUTS; // the same, in the board to play
const BOARD = PLAYABLE_CELL + MAX_MOVES * CELL_INPUTS; // BOARD_INPUTS for each board
// Within one board's inputs. The first two come twice: the second time, for the board to play.
const ROOM = 0; // + (MOST_EXITS + 1) * the cells that are not exits + the exits
const THREATS = ROOM + (MOST_OTHERS + 1) * (MOST_EXITS + 1); // + 4 * the worths + who can take it
const TO_PLAY = THREATS + 4 * PAIRS;
const OWN_CHANCE = 2 * TO_PLAY; // + 4 * worth + reach
const THEIR_CHANCE = OWN_CHANCE + PAIRS;
const CONTEST = THEIR_CHANCE + PAIRS; // + SHAPES * own shape + their shape
const OWN_BOARD = CONTEST + SHAPES * SHAPES;
const THEIR_BOARD = OWN_BOARD + 1;
const TIED_BOARD = THEIR_BOARD + 1;
const BOARD_INPUTS = TIED_BOARD + 1;
const FREE_CHOICE = BOARD + 9 * BOARD_INPUTS;
export const INPUTS = FREE_CHOICE + 1;

// A *view* packs all that decides one board's inputs into a number: the mover's cells, and then
// these fields, which start at these bits. An exit is set among both sides' cells.
const THEIR_CELLS = 9;
const WORTHS = 18;
export const PLACE = 22;
// A view's place is its board, or this much more for what is added by being the board to play.
const PLACE_TO_PLAY = 9;
export const PLACES = PLACE_TO_PLAY + ANY_BOARD + 1;

const QUARTER_TURN = [6, 3, 0, 7, 4, 1, 8, 5, 2];
const MIRROR = [2, 1, 0, 5, 4, 3, 8, 7, 6];
const TURNS = [QUARTER_TURN];
while (TURNS.length < 4) TURNS.push(TURNS[TURNS.length - 1].map((square) => QUARTER_TURN[square]));
/** The eight ways to turn or mirror the grid, each as the image of every square. */
export const SYMMETRIES = [...TURNS, ...TURNS.map((turn) => MIRROR.map((square) => turn[square]))];

const BASE_3 = tabulate((mask) =>
  SQUARES.reduce((sum, square) => (hasSquare(mask, square) ? sum + 3 ** square : sum), 0),
);

const REACH = 9; // as if it were a further square
const SHAPE_BIT = 20;
/** [a grid in base 3]: the prospects of its squares in two bits each, its reach, and its shape */
const GRIDS = new Int32Array(3 ** 9);
for (let held = 0; held <= FULL; held++) {
  for (let blocked = 0; blocked <= FULL; blocked++) {
    if (!(held & blocked)) GRIDS[gridIndex(held, blocked)] = describeGrid(held, blocked);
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
    GRIDS[gridIndex(state.won[mover], FULL ^ state.withinReach[mover])],
    GRIDS[gridIndex(state.won[other], FULL ^ state.withinReach[other])],
    board,
  );
  const own = state.cellsThatMatter(mover, board);
  const theirs = state.cellsThatMatter(other, board);
  const exits = state.closed & ~(own | theirs);
  return own | exits | ((theirs | exits) << THEIR_CELLS) | (worths << WORTHS) | (board << PLACE);
}

/** The board to play, or the free choice of one. @param {State} state */
export function targetView(state) {
  const view = state.target === ANY_BOARD ? ANY_BOARD << PLACE : boardView(state, state.target);
  return view + (PLACE_TO_PLAY << PLACE);
}

/** The inputs that a view turns on. @param {number} view */
export function inputsOf(view) {
  const own = view & FULL;
  const theirs = (view >> THEIR_CELLS) & FULL;
  const worths = (view >> WORTHS) & (PAIRS - 1);
  const place = view >> PLACE;
  const isToPlay = place >= PLACE_TO_PLAY;
  const board = isToPlay ? place - PLACE_TO_PLAY : place;
  if (board === ANY_BOARD) return [FREE_CHOICE];
  const first = BOARD + board * BOARD_INPUTS;
  if (own === FULL || theirs === FULL) {
    return [first + (own === theirs ? TIED_BOARD : own ? OWN_BOARD : THEIR_BOARD)];
  }

  const exits = own & theirs;
  const empty = FULL ^ own ^ theirs;
  const ownGrid = GRIDS[gridIndex(own ^ exits, theirs ^ exits)];
  const theirGrid = GRIDS[gridIndex(theirs ^ exits, own ^ exits)];
  const firstCell = (isToPlay ? PLAYABLE_CELL : CELL) + board * 9 * CELL_INPUTS;
  const inputs = [];
  for (let cells = empty; cells; cells &= cells - 1) {
    const cell = firstSquare(cells);
    const pair = pairAt(ownGrid, theirGrid, cell);
    inputs.push(firstCell + cell * CELL_INPUTS + (hasSquare(exits, cell) ? PAIRS : 0) + pair);
  }

  const reaches = pairAt(ownGrid, theirGrid, REACH);
  const ownReach = reaches >> 2;
  const theirReach = reaches & 3;
  const others = Math.min(COUNT[empty ^ exits], MOST_OTHERS);
  const room = (MOST_EXITS + 1) * others + Math.min(COUNT[exits], MOST_EXITS);
  const threats = 4 * worths + 2 * Number(ownReach === WINNING) + Number(theirReach === WINNING);
  const firstOfRole = isToPlay ? first + TO_PLAY : first;
  inputs.push(firstOfRole + ROOM + room, firstOfRole + THREATS + threats);
  if (!isToPlay) {
    inputs.push(
      first + OWN_CHANCE + 4 * (worths >> 2) + ownReach,
      first + THEIR_CHANCE + 4 * (worths & 3) + theirReach,
      first + CONTEST + SHAPES * (ownGrid >> SHAPE_BIT) + (theirGrid >> SHAPE_BIT),
    );
  }
  return inputs;
}

/**
 * The input that says the same of a position's image under a symmetry.
 * @param {number} input @param {number[]} symmetry
 */
export function imageOf(input, symmetry) {
  if (input === FREE_CHOICE) return input;
  if (input >= BOARD) {
    const board = Math.floor((input - BOARD) / BOARD_INPUTS);
    return input + (symmetry[board] - board) * BOARD_INPUTS;
  }
  const move = Math.floor(input / CELL_INPUTS) % MAX_MOVES;
  return input + (symmetry[Math.floor(move / 9)] * 9 + symmetry[move % 9] - move) * CELL_INPUTS;
}

/** @param {number} held @param {number} blocked */
function gridIndex(held, blocked) {
  return BASE_3[held] + 2 * BASE_3[blocked];
}

/** @param {number} ownGrid @param {number} theirGrid @param {number} square */
function pairAt(ownGrid, theirGrid, square) {
  return 4 * ((ownGrid >> (2 * square)) & 3) + ((theirGrid >> (2 * square)) & 3);
}

/**
 * A side's *shape* counts the cells that would win the grid, and the lines that it has begun.
 * @param {number} held @param {number} blocked
 */
function describeGrid(held, blocked) {
  let prospects = 0;
  const counts = [0, 0, 0, 0];
  for (let empty = FULL ^ (held | blocked); empty; empty &= empty - 1) {
    const square = firstSquare(empty);
    let best = 0;
    for (const line of LINE_MASKS) {
      const isOpen = hasSquare(line, square) && !(line & blocked);
      if (isOpen) best = Math.max(best, 1 + COUNT[line & held]);
    }
    prospects |= best << (2 * square);
    counts[best]++;
  }
  const reach = counts.reduce((most, count, prospect) => (count ? prospect : most), 0);
  const begun = Math.min((counts[BEGUN] + 1) >> 1, MOST_BEGUN_LINES);
  const shape = (MOST_BEGUN_LINES + 1) * Math.min(counts[WINNING], MOST_WINNING) + begun;
  return prospects | (reach << (2 * REACH)) | (shape << SHAPE_BIT);
}
