// A game's moves in words: who played one, and what one would do.

/** @import { GameController } from "./game-controller.js" */
/** @import { Mark, Position } from "../board/rules.js" */
import { gettext } from "../base/i18n.js";
import { consequenceOf } from "../board/consequence.js";
import { boardOf, other } from "../board/rules.js";
import { PLACES } from "../board/words.js";
import { nameOf, roleOf } from "./names.js";

/** @param {GameController} controller @param {Mark} side @param {string} move */
export function wherePlayed(controller, side, move) {
  const values = { name: nameOf(controller, side), place: PLACES[boardOf(move)] };
  return roleOf(controller, side) === "computer"
    ? gettext("The computer played in the %(place)s board.", values)
    : gettext("%(name)s played in the %(place)s board.", values);
}

/** @param {GameController} controller @param {Mark} side @param {string} move */
function whoPlayed(controller, side, move) {
  return {
    you: gettext("You played %(move)s.", { move }),
    computer: gettext("The computer played %(move)s.", { move }),
    named: gettext("%(name)s played %(move)s.", { name: nameOf(controller, side), move }),
  }[roleOf(controller, side)];
}

/**
 * For a screen reader, which knows a cell by its name: who played it, and any board that it closed.
 * @param {GameController} controller
 * @param {Position} position the one after it
 * @param {string} move
 */
export function describePlayed(controller, position, move) {
  const side = other(position.turn);
  const state = position.boards[boardOf(move)];
  if (state === ".") return whoPlayed(controller, side, move);
  const values = { name: nameOf(controller, side), move, place: PLACES[boardOf(move)] };
  const took = {
    you: gettext("You played %(move)s, and took the %(place)s board.", values),
    computer: gettext("The computer played %(move)s, and took the %(place)s board.", values),
    named: gettext("%(name)s played %(move)s, and took the %(place)s board.", values),
  };
  const tied = {
    // Translators: The board is now full, and neither side has won it.
    you: gettext("You played %(move)s, and tied the %(place)s board.", values),
    computer: gettext("The computer played %(move)s, and tied the %(place)s board.", values),
    named: gettext("%(name)s played %(move)s, and tied the %(place)s board.", values),
  };
  return (state === side ? took : tied)[roleOf(controller, side)];
}

/**
 * What a move of the viewer's would do.
 * @param {GameController} controller
 * @param {Position} position the one before it
 * @param {string} move
 */
export function describeIntended(controller, position, move) {
  const opponent = other(position.turn);
  const name = roleOf(controller, opponent) === "computer" ? null : nameOf(controller, opponent);
  return consequenceOf(position, move, name);
}
