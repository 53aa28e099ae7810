// Turns a position into the view that the board widget draws.

/** @import { Arrow } from "./arrow.js" */
/** @import { BoardView, CellScore } from "./board.js" */
/** @import { Position } from "./rules.js" */
import { gettext, pgettext } from "../base/i18n.js";
import { cellOf, LETTERS, legalMoves, MOVES, play, playableBoards } from "./rules.js";
import { PLACES } from "./words.js";

/** @type {Record<string, string>} */
const BOARD_STATES = {
  x: pgettext("board state", "won by X"),
  o: pgettext("board state", "won by O"),
  "=": pgettext("board state", "tied"),
  ".": pgettext("board state", "open"),
};
// Translators: The next move may be played in this board.
const PLAYABLE = pgettext("board state", "to play");
const EMPTY = pgettext("cell", "empty");
// Translators: The cells that a review outlines, named as its sentences name them.
const OUTLINES = { fault: pgettext("cell", "yellow cell"), better: pgettext("cell", "green cell") };
const NOTHING_DRAWN = {
  lastMove: null,
  hint: null,
  fault: null,
  better: null,
  arrow: null,
  result: null,
};

/**
 * All that the board widget needs in order to show a position.
 * @param {Position} position
 * @param {object} options
 * @param {boolean} options.mayMove whether the viewer may play the side to move
 * @param {boolean} [options.isTest] the viewer must find a move, so no cell tells what it does
 * @param {string | null} [options.lastMove]
 * @param {string | null} [options.hint]
 * @param {string | null} [options.fault]
 * @param {string | null} [options.better]
 * @param {Arrow | null} [options.arrow]
 * @param {string | null} [options.result] the game's, which may have ended off the board
 * @param {Record<string, CellScore>} [options.scores] by move
 * @returns {BoardView}
 */
export function viewOf(position, { mayMove, isTest = false, scores = {}, ...drawn }) {
  const legal = new Set(mayMove ? legalMoves(position) : []);
  const active = playableBoards(position);
  return {
    turn: position.turn,
    ...NOTHING_DRAWN,
    ...drawn,
    line: position.outcome?.line ?? null,
    boards: [...position.boards].map((state, board) => {
      const status = active.includes(board) ? PLAYABLE : BOARD_STATES[state];
      const name = gettext("Board %(letter)s", { letter: LETTERS[board] });
      const label = `${name}, ${PLACES[board]}, ${status}`;
      return { state, active: active.includes(board), label };
    }),
    cells: MOVES.map((move, index) => {
      const mark = position.cells[index];
      if (isTest || !legal.has(move)) {
        const outline =
          move === drawn.fault ? OUTLINES.fault : move === drawn.better && OUTLINES.better;
        const label = [move, mark === "." ? EMPTY : mark.toUpperCase(), outline]
          .filter(Boolean)
          .join(", ");
        return { move, mark, sendsTo: legal.has(move) ? [] : null, label, score: scores[move] };
      }
      const next = play(position, move);
      return {
        move,
        mark,
        sendsTo: playableBoards(next),
        label: `${move}, ${EMPTY}, ${effect(next)}`,
        score: scores[move],
      };
    }),
  };
}

/** @param {string} move @returns {Arrow} to the board that it picks */
export const arrowFrom = (move) => ({ from: move, to: cellOf(move) });

/** What a move does. @param {Position} next the position after it */
export function effect({ outcome, forcedBoard }) {
  if (outcome) return pgettext("cell", "ends the game");
  // Translators: After a move in this cell, the opponent may play in any open board.
  if (forcedBoard === null) return pgettext("cell", "gives a free choice");
  // Translators: After a move in this cell, the opponent must play in the board at that place.
  return pgettext("cell", "sends to %(place)s", { place: PLACES[forcedBoard] });
}
