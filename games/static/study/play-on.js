// The dialog that starts a game against the computer at the position on show.

/** @import { Position } from "../board/rules.js" */
import { find, setAttribute, setText } from "../base/dom.js";

/** @param {Position} position @param {string[]} moves those that lead to it */
export function offerToPlayOn(position, moves) {
  setAttribute(find("#play-on [name=moves]"), "value", moves.join(" "));
  setText(find(".side-to-move"), position.turn.toUpperCase());
  find("[data-opens=play-on]").toggleAttribute("disabled", Boolean(position.outcome));
}
