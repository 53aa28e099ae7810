// The arrow from a cell to the board that it picks, in a 100 by 100 square as board.css lays it out.

import { drawStrokes } from "./marks.js";

/**
 * @typedef {{ from: string, to: number }} Arrow from a move's cell to a board
 * @typedef {[x: number, y: number]} Point
 */

const BOARD_PITCH = 34;
const CELL_PITCH = 10.13;
/** The shaft stops this far from the middle of its cell and of its board, to leave marks clear. */
const CLEARANCE = { cell: 5.5, board: 7 };
const BEND = 0.22;
const HEAD = { length: 3.6, angle: 0.5 };

/** @param {number} cell from 0 to 80, board by board @param {number} board @param {string} classes */
export function drawArrow(cell, board, classes) {
  const ownBoard = Math.floor(cell / 9);
  const start = inGrid(centreOf(ownBoard), cell % 9, CELL_PITCH);
  const strokes = board === ownBoard ? loop(start) : curve(start, centreOf(board));
  return drawStrokes(strokes, `arrow ${classes}`);
}

/** @param {Point} from @param {Point} to */
function curve(from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const [x, y] = [from[0] + across / 2, from[1] + down / 2];
  // It bends towards the middle, so that it stays on the board.
  const bend = (50 - x) * down - (50 - y) * across < 0 ? -BEND : BEND;
  /** @type {Point} */
  const control = [x + down * bend, y - across * bend];
  const start = step(from, bearing(from, control), CLEARANCE.cell);
  const tip = step(to, bearing(to, control), CLEARANCE.board);
  return [`M${start}Q${control} ${tip}`, head(tip, bearing(tip, control))];
}

/** A cell that picks its own board is circled. @param {Point} cell */
function loop(cell) {
  const radius = CLEARANCE.cell + 1;
  const [start, tip] = [step(cell, -Math.PI / 4, radius), step(cell, -Math.PI / 2, radius)];
  return [`M${start}A${radius} ${radius} 0 1 1 ${tip}`, head(tip, Math.PI * 0.92)];
}

/** @param {Point} tip @param {number} back the bearing of the shaft from it */
function head(tip, back) {
  const [left, right] = [-1, 1].map((side) => step(tip, back + side * HEAD.angle, HEAD.length));
  return `M${left} ${tip} ${right}`;
}

/** @param {number} board */
const centreOf = (board) => inGrid([50, 50], board, BOARD_PITCH);

/** @param {Point} centre @param {number} place from 0 to 8 @param {number} pitch @returns {Point} */
const inGrid = ([x, y], place, pitch) => [
  x + ((place % 3) - 1) * pitch,
  y + (Math.floor(place / 3) - 1) * pitch,
];

/** @param {Point} from @param {Point} to */
const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** @param {Point} from @param {number} angle @param {number} length @returns {Point} */
const step = ([x, y], angle, length) => [
  x + Math.cos(angle) * length,
  y + Math.sin(angle) * length,
];
