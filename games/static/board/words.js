// Positions in plain words.

/** @import { Position } from "./rules.js" */
import { gettext, ngettext, pgettext } from "../base/i18n.js";
import { boardsWon, LINES, objectionTo, other, playableBoards } from "./rules.js";

export const PLACES = [
  // Translators: The nine places stand alone, and are %(place)s in "the %(place)s board".
  pgettext("board", "top-left"),
  pgettext("board", "top"),
  pgettext("board", "top-right"),
  pgettext("board", "left"),
  pgettext("board", "centre"),
  pgettext("board", "right"),
  pgettext("board", "bottom-left"),
  pgettext("board", "bottom"),
  pgettext("board", "bottom-right"),
];

/** In the order of LINES. */
const WON_BY_LINE = [
  gettext("Three boards in a line: the top row."),
  gettext("Three boards in a line: the middle row."),
  gettext("Three boards in a line: the bottom row."),
  gettext("Three boards in a line: the left column."),
  gettext("Three boards in a line: the middle column."),
  gettext("Three boards in a line: the right column."),
  gettext("Three boards in a line: a diagonal."),
  gettext("Three boards in a line: a diagonal."),
];

/** Whose move it is, and where. @param {Position} position @param {string} [side] the mover's name */
export function toPlay({ turn, forcedBoard }, side = turn.toUpperCase()) {
  // Translators: %(side)s is X or O, here and everywhere, or the name that its player gave.
  if (forcedBoard === null) return gettext("%(side)s to play: any open board", { side });
  return gettext("%(side)s to play: %(place)s board", { side, place: PLACES[forcedBoard] });
}

/**
 * Why a cell cannot be played, or null if it can.
 * @param {Position} position
 * @param {string} move
 */
export function whyNot(position, move) {
  switch (objectionTo(position, move)) {
    case null:
      return null;
    case "taken":
      return gettext("That cell is already taken.");
    case "closed":
      return gettext("That board is already won, so it is closed.");
    case "elsewhere":
      return gettext("The last move sent you to the %(place)s board. Play there.", {
        place: PLACES[playableBoards(position)[0]],
      });
    default:
      return gettext("The game is over.");
  }
}

/**
 * Why a game ended on the board, or null if it has not.
 * @param {Position} position
 */
export function whyOver(position) {
  if (!position.outcome) return null;
  const { result, reason, line } = position.outcome;
  if (line) return WON_BY_LINE[LINES.indexOf(line)];
  if (reason === "no-line") return gettext("Neither side can still make a line of three boards.");
  if (result === "draw") {
    return ngettext(
      "No line, and %(count)s board each.",
      "No line, and %(count)s boards each.",
      boardsWon(position, "x"),
    );
  }
  const [most, fewest] = [boardsWon(position, result), boardsWon(position, other(result))];
  // Translators: How many boards the winner has, and how many the loser has.
  return gettext("No line, so most boards wins: %(most)s to %(fewest)s.", { most, fewest });
}

/** @param {Position["variant"]} variant */
export function rulesName(variant) {
  return variant === "standard"
    ? pgettext("rules", "Standard")
    : pgettext("rules", "Most boards wins");
}
