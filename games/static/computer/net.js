// A net's weights, unpacked from the file that games/ai/browser.py makes and describes.
//
// A *row* has a 16-bit number for each hidden unit. JavaScript has no vector instructions, so a
// row is kept in 32-bit *words* of two units, as `even + odd * 65536`: one addition sums both.

import { INPUTS, imageOf, SYMMETRIES } from "./inputs.js";
import { ANY_BOARD } from "./state.js";

/**
 * @typedef {object} Net
 * @property {Int32Array} hidden [input * ROW_WORDS + word]
 * @property {Int16Array} second [(board to play * HIDDEN + unit) * SECOND + second unit]
 * @property {Int32Array} secondBias [board to play * SECOND + second unit]
 * @property {Int16Array} output [(board to play * OUTPUTS + output) * SECOND + second unit]
 * @property {Int32Array} outputBias [board to play * OUTPUTS + output]
 */

export const HIDDEN = 256;
export const SECOND = 16;
export const OUTPUTS = 2;
export const ROW_WORDS = HIDDEN / 2;

const UNITS = HIDDEN / SYMMETRIES.length;
const TARGETS = ANY_BOARD + 1;

// Where each part of the file ends.
const OUTPUT_BIASES = TARGETS * OUTPUTS;
const BIAS_BYTES = (OUTPUT_BIASES + TARGETS * SECOND) * Int32Array.BYTES_PER_ELEMENT;
const OUTPUT_WEIGHTS = TARGETS * OUTPUTS * SECOND;
const LATER_WEIGHTS = OUTPUT_WEIGHTS + TARGETS * HIDDEN * SECOND;
const WEIGHTS = LATER_WEIGHTS + INPUTS * UNITS;

/**
 * Throws for a file of the wrong size.
 * @param {ArrayBuffer} file
 * @returns {Net}
 */
export function unpackNet(file) {
  if (file.byteLength !== BIAS_BYTES + 2 * WEIGHTS) throw new Error("the file is not a net");
  const lowBytes = new Uint8Array(file, BIAS_BYTES, WEIGHTS);
  const highBytes = new Uint8Array(file, BIAS_BYTES + WEIGHTS, WEIGHTS);
  const weights = new Int16Array(WEIGHTS);
  for (let i = 0; i < WEIGHTS; i++) {
    const folded = lowBytes[i] | (highBytes[i] << 8);
    weights[i] = folded & 1 ? ~(folded >> 1) : folded >> 1;
  }
  const biases = new Int32Array(file.slice(0, BIAS_BYTES));
  return {
    hidden: withAllCopies(weights.subarray(LATER_WEIGHTS)),
    second: weights.slice(OUTPUT_WEIGHTS, LATER_WEIGHTS),
    secondBias: biases.slice(OUTPUT_BIASES),
    output: weights.slice(0, OUTPUT_WEIGHTS),
    outputBias: biases.slice(0, OUTPUT_BIASES),
  };
}

/**
 * The hidden layer has a copy of the same units for each symmetry.
 * @param {Int16Array} oneCopy [input * UNITS + unit]
 */
function withAllCopies(oneCopy) {
  const hidden = new Int32Array(INPUTS * ROW_WORDS);
  let word = 0;
  for (let input = 0; input < INPUTS; input++) {
    for (const symmetry of SYMMETRIES) {
      const first = imageOf(input, symmetry) * UNITS;
      for (let unit = first; unit < first + UNITS; unit += 2) {
        hidden[word++] = oneCopy[unit] + (oneCopy[unit + 1] << 16);
      }
    }
  }
  return hidden;
}
