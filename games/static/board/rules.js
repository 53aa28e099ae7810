// The rules, for instant feedback and offline play. The server has the last word.

/**
 * @typedef {"x" | "o"} Mark
 * @typedef {"standard" | "most-boards"} Variant
 * @typedef {{ result: Mark | "draw", reason: string, line: number[] | null }} Outcome
 * @typedef {object} Position
 * @property {Variant} variant
 * @property {string} cells 81 of x, o or ".", board by board
 * @property {string} boards 9 of x, o, "=" for tied or "." for open
 * @property {Mark} turn
 * @property {number | null} forcedBoard null for a free choice
 * @property {Outcome | null} outcome
 */

export const LETTERS = "abcdefghi";
export const MOVES = [...LETTERS].flatMap((letter) => [..."123456789"].map((n) => letter + n));
export const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
  [...line].map(Number),
);

/** @type {Mark[]} */
const MARKS = ["x", "o"];

/** @param {Mark} mark @returns {Mark} */
export const other = (mark) => (mark === "x" ? "o" : "x");

/** @param {string} move */
export const boardOf = (move) => LETTERS.indexOf(move[0]);

/** @param {string} move */
export const cellOf = (move) => Number(move[1]) - 1;

/** @param {Position} position @param {Mark} mark */
export const boardsWon = (position, mark) => position.boards.split(mark).length - 1;

/** @param {Position} position @param {string} move */
export const markAt = (position, move) => position.cells[boardOf(move) * 9 + cellOf(move)];

/**
 * The position after some moves. Throws if one is illegal.
 * @param {Variant} variant
 * @param {string[]} moves
 * @param {string | null} [start] a FEN that the server has checked; the empty board if left out
 * @returns {Position}
 */
export function replay(variant, moves, start = null) {
  const [grid, side, forced] = start?.split(" ") ?? [".".repeat(81), "x", "-"];
  const cells = grid.replaceAll("/", "");
  const boards = [...LETTERS].map((_, board) => stateOf(cellsOf(cells, board))).join("");
  return moves.reduce(play, {
    variant,
    cells,
    boards,
    turn: side === "o" ? "o" : "x",
    forcedBoard: forced === "-" ? null : Number(forced) - 1,
    outcome: outcomeOf(variant, cells, boards),
  });
}

/**
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function play(position, move) {
  const objection = objectionTo(position, move);
  if (objection) throw new Error(`${move} is illegal: ${objection}`);
  const board = boardOf(move);
  const cells = replaced(position.cells, board * 9 + cellOf(move), position.turn);
  const boards = replaced(position.boards, board, stateOf(cellsOf(cells, board)));
  return {
    variant: position.variant,
    cells,
    boards,
    turn: other(position.turn),
    forcedBoard: boards[cellOf(move)] === "." ? cellOf(move) : null,
    outcome: outcomeOf(position.variant, cells, boards),
  };
}

/**
 * Why a move may not be played, or null if it may.
 * @param {Position} position
 * @param {string} move
 */
export function objectionTo(position, move) {
  if (!MOVES.includes(move)) return "unreadable";
  if (position.outcome) return "over";
  if (markAt(position, move) !== ".") return "taken";
  if (position.boards[boardOf(move)] !== ".") return "closed";
  return playableBoards(position).includes(boardOf(move)) ? null : "elsewhere";
}

/** @param {Position} position */
export function playableBoards({ outcome, forcedBoard, boards }) {
  if (outcome) return [];
  if (forcedBoard !== null) return [forcedBoard];
  return [...boards].flatMap((state, board) => (state === "." ? [board] : []));
}

/** @param {Position} position */
export function legalMoves(position) {
  return MOVES.filter((move) => !objectionTo(position, move));
}

/**
 * @param {Variant} variant
 * @param {string} cells
 * @param {string} boards
 * @returns {Outcome | null}
 */
function outcomeOf(variant, cells, boards) {
  for (const mark of MARKS) {
    const line = lineWhere((board) => boards[board] === mark);
    if (line) return { result: mark, reason: "line", line };
  }
  if (variant === "standard") {
    const alive = MARKS.some((mark) => canMakeLine(cells, boards, mark));
    return alive ? null : { result: "draw", reason: "no-line", line: null };
  }
  if (boards.includes(".")) return null;
  const lead = boards.split("x").length - boards.split("o").length;
  return { result: lead > 0 ? "x" : lead < 0 ? "o" : "draw", reason: "count", line: null };
}

/** @param {string} cells @param {string} boards @param {Mark} mark */
function canMakeLine(cells, boards, mark) {
  return lineWhere(
    (board) =>
      boards[board] === mark ||
      (boards[board] === "." && lineWhere((cell) => cellsOf(cells, board)[cell] !== other(mark))),
  );
}

/** @param {string} nineCells */
function stateOf(nineCells) {
  const winner = MARKS.find((mark) => lineWhere((cell) => nineCells[cell] === mark));
  return winner ?? (nineCells.includes(".") ? "." : "=");
}

/** @param {(square: number) => unknown} holds */
function lineWhere(holds) {
  return LINES.find((line) => line.every(holds));
}

/** @param {string} cells @param {number} board */
function cellsOf(cells, board) {
  return cells.slice(board * 9, board * 9 + 9);
}

/** @param {string} text @param {number} index @param {string} character */
function replaced(text, index, character) {
  return text.slice(0, index) + character + text.slice(index + 1);
}
