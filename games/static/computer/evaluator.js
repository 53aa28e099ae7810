// The value net, as in games/ai/kernels/value.py. Its arithmetic is in whole numbers, so its
// scores are exactly the server's.

import { boardView, inputsOf, PLACE, PLACES, targetView } from "./inputs.js";
import { HIDDEN, OUTPUTS, ROW_WORDS, SECOND } from "./net.js";

/** @import { Net } from "./net.js" */
/** @import { State } from "./state.js" */

// What stands for 1 in a unit's sum, in its square, in a later weight, and in the sum of those.
const UNIT_SCALE = 2048;
const SQUARE_SCALE = 1024;
const WEIGHT_SCALE = 1024;
const SUM_SCALE = WEIGHT_SCALE * SQUARE_SCALE;
const SUM_TO_UNIT = Math.log2(SUM_SCALE / UNIT_SCALE);

const SCORE = 0; // the outputs
const DOUBT = 1;

/** [a unit's sum, as 16 unsigned bits]: the sum clipped to 0..1, and squared */
const ACTIVATION = new Int16Array(2 ** 16);
for (let sum = 0; sum < 2 ** 15; sum++) {
  ACTIVATION[sum] = Math.floor(Math.min(sum / UNIT_SCALE, 1) ** 2 * SQUARE_SCALE);
}

const LOGIT_STEPS = 256;
const MAX_LOGIT = 8;
const MIDDLE = LOGIT_STEPS * MAX_LOGIT;
const SIGMOID = Float32Array.from(
  { length: 2 * MIDDLE },
  (_, step) => 1 / (1 + Math.exp(-(step - MIDDLE + 0.5) / LOGIT_STEPS)),
);

const SLOT_BITS = 9; // each place has its own slots, so one position's views never evict each other
const SLOTS = PLACES << SLOT_BITS;
const SPREAD = 0x9e3779b1; // Knuth's multiplier
const NO_VIEW = -1;

/**
 * A net, and its memory. A search meets the same few views again and again, so each view's weights
 * are summed once, and a position costs a row for each board.
 */
export class Evaluator {
  #net;
  /** [slot]: the view that is remembered there */
  #views = new Int32Array(SLOTS).fill(NO_VIEW);
  /** [slot * ROW_WORDS + word]: the sum of that view's weights */
  #rows = new Int32Array(SLOTS * ROW_WORDS);
  /** [word]: the sum of the rows of the boards that the last move was not made in */
  #others = new Int32Array(ROW_WORDS);
  /** [board]: its view in that sum, or NO_VIEW */
  #otherViews = new Int32Array(9).fill(NO_VIEW);
  /** The hidden units that are not 0, and where the weights of each start in the second layer. */
  #litUnits = new Int32Array(HIDDEN + 1);
  #litStarts = new Int32Array(HIDDEN + 1);
  /** [second unit] */
  #second = new Int32Array(SECOND);
  /** The board to play in the last position. */
  #target = 0;

  /** @param {Net} net */
  constructor(net) {
    this.#net = net;
  }

  /**
   * The expected score of the side to move, from 0 for a loss to 1 for a win.
   * @param {State} state
   * @param {number} lastBoard Any board gives the same score. That of the last move is quickest,
   *   because the other moves there mostly leave the remaining boards looking the same.
   */
  evaluate(state, lastBoard) {
    this.#sumOtherBoards(state, lastBoard);
    const boardRow = this.#rowOf(boardView(state, lastBoard));
    const targetRow = this.#rowOf(targetView(state));
    this.#target = state.target;
    this.#fillSecondLayer(this.#lightUnits(boardRow, targetRow));
    return this.#output(SCORE);
  }

  /** Twice the error that the net expects in the last score that it gave. */
  get doubt() {
    return this.#output(DOUBT);
  }

  /**
   * Add two rows to that of the other boards, and list the units that are not 0. Returns how many.
   * @param {number} boardRow @param {number} targetRow
   */
  #lightUnits(boardRow, targetRow) {
    const rows = this.#rows;
    const others = this.#others;
    const units = this.#litUnits;
    const starts = this.#litStarts;
    let count = 0;
    let start = this.#target * HIDDEN * SECOND;
    for (let word = 0; word < ROW_WORDS; word++, start += 2 * SECOND) {
      const sums = (others[word] + rows[boardRow + word] + rows[targetRow + word]) | 0;
      const even = ACTIVATION[sums & 0xffff];
      const odd = ACTIVATION[(sums + 0x8000) >>> 16]; // a negative even unit has borrowed from it
      // A 0 is written too, and then written over, since a processor could not predict a branch.
      units[count] = even;
      starts[count] = start;
      count += -even >>> 31;
      units[count] = odd;
      starts[count] = start + SECOND;
      count += -odd >>> 31;
    }
    return count;
  }

  /** @param {number} count of the hidden units that are listed */
  #fillSecondLayer(count) {
    const { second: weights, secondBias } = this.#net;
    const units = this.#litUnits;
    const starts = this.#litStarts;
    const sums = this.#second;
    for (let first = 0; first < SECOND; first += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let i = 0; i < count; i++) {
        const unit = units[i];
        const at = starts[i] + first;
        a = (a + Math.imul(unit, weights[at])) | 0;
        b = (b + Math.imul(unit, weights[at + 1])) | 0;
        c = (c + Math.imul(unit, weights[at + 2])) | 0;
        d = (d + Math.imul(unit, weights[at + 3])) | 0;
      }
      sums[first] = a;
      sums[first + 1] = b;
      sums[first + 2] = c;
      sums[first + 3] = d;
    }
    for (let unit = 0; unit < SECOND; unit++) {
      const sum = (sums[unit] + secondBias[this.#target * SECOND + unit]) >> SUM_TO_UNIT;
      sums[unit] = ACTIVATION[Math.min(Math.max(sum, 0), UNIT_SCALE)];
    }
  }

  /** @param {number} output */
  #output(output) {
    const row = this.#target * OUTPUTS + output;
    let logit = this.#net.outputBias[row];
    for (let unit = 0; unit < SECOND; unit++) {
      logit += this.#second[unit] * this.#net.output[row * SECOND + unit];
    }
    const step = Math.floor(logit / (SUM_SCALE / LOGIT_STEPS)) + MIDDLE;
    return SIGMOID[Math.min(Math.max(step, 0), SIGMOID.length - 1)];
  }

  /** @param {State} state @param {number} lastBoard */
  #sumOtherBoards(state, lastBoard) {
    let changed = false;
    for (let board = 0; board < 9; board++) {
      const view = board === lastBoard ? NO_VIEW : boardView(state, board);
      changed ||= view !== this.#otherViews[board];
      this.#otherViews[board] = view;
    }
    if (!changed) return;
    const starts = [];
    for (const view of this.#otherViews) {
      if (view !== NO_VIEW) starts.push(this.#rowOf(view));
    }
    sumRows(this.#rows, starts, this.#others, 0);
  }

  /** Where a view's row starts, summing it first if it is not remembered. @param {number} view */
  #rowOf(view) {
    const slot = ((view >> PLACE) << SLOT_BITS) | (Math.imul(view, SPREAD) >>> (32 - SLOT_BITS));
    if (this.#views[slot] !== view) {
      this.#views[slot] = view;
      const starts = inputsOf(view).map((input) => input * ROW_WORDS);
      sumRows(this.#net.hidden, starts, this.#rows, slot * ROW_WORDS);
    }
    return slot * ROW_WORDS;
  }
}

/**
 * Add up the rows of `source` that begin at `starts`, and write the sum to `sums` from `first` on.
 * @param {Int32Array} source @param {number[]} starts
 * @param {Int32Array} sums @param {number} first
 */
function sumRows(source, starts, sums, first) {
  // Four words at a time stay in registers, and share the cost of the inner loop.
  for (let word = 0; word < ROW_WORDS; word += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let row = 0; row < starts.length; row++) {
      const at = starts[row] + word;
      a = (a + source[at]) | 0;
      b = (b + source[at + 1]) | 0;
      c = (c + source[at + 2]) | 0;
      d = (d + source[at + 3]) | 0;
    }
    sums[first + word] = a;
    sums[first + word + 1] = b;
    sums[first + word + 2] = c;
    sums[first + word + 3] = d;
  }
}
