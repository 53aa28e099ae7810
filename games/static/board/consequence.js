// What a legal move would do, such as "This move sends O to the top-right board."

/** @import { Position } from "./rules.js" */
import { gettext } from "../base/i18n.js";
import { boardOf, play } from "./rules.js";
import { PLACES } from "./words.js";

/**
 * @param {Position} position
 * @param {string} move
 * @param {string | null} name the opponent's, or null if the computer is the opponent
 */
export function consequenceOf(position, move, name) {
  const { outcome, boards, forcedBoard } = play(position, move);
  if (outcome?.result === position.turn) return gettext("This move wins the game.");
  if (outcome) return gettext("This move ends the game.");
  const takes = boards[boardOf(move)] === position.turn;
  return forcedBoard === null ? freeing(takes, name) : sending(takes, name, PLACES[forcedBoard]);
}

/** @param {boolean} takes @param {string | null} name */
function freeing(takes, name) {
  if (name === null) {
    return takes
      ? gettext("This move takes the board and gives the computer a free choice.")
      : gettext("This move gives the computer a free choice.");
  }
  // Translators: %(name)s is a player's name, or X or O. They may then play in any open board.
  if (!takes) return gettext("This move gives %(name)s a free choice.", { name });
  return gettext("This move takes the board and gives %(name)s a free choice.", { name });
}

/** @param {boolean} takes @param {string | null} name @param {string} place */
function sending(takes, name, place) {
  if (name === null) {
    return takes
      ? gettext("This move takes the board and sends the computer to the %(place)s board.", {
          place,
        })
      : gettext("This move sends the computer to the %(place)s board.", { place });
  }
  const values = { name, place };
  return takes
    ? gettext("This move takes the board and sends %(name)s to the %(place)s board.", values)
    : gettext("This move sends %(name)s to the %(place)s board.", values);
}
