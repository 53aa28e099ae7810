// The empty board of the home and game pages. A tap on it sends the start form with that move.

import { find } from "../base/dom.js";
import { Board } from "../board/board.js";
import { viewOf } from "../board/board-view.js";
import { replay } from "../board/rules.js";

/** @type {HTMLFormElement} */
const form = find("form.start");
/** @type {HTMLInputElement} */
const firstMove = find("[name=move]", form);
const board = new Board(find(".board-frame"), { move: start, wrongCell() {}, preview() {} });

/** @param {string} move */
function start(move) {
  firstMove.value = move;
  form.requestSubmit(find("[name=mode][value=computer]", form));
}

/** The move shows while its game is on the way, and goes after Back or a stopped load. */
function render() {
  const isSending = form.hasAttribute("aria-busy");
  if (!isSending) firstMove.value = "";
  const moves = firstMove.value ? [firstMove.value] : [];
  board.render(viewOf(replay("standard", moves, null), { mayMove: !isSending }));
}

new MutationObserver(render).observe(form, { attributeFilter: ["aria-busy"] });
render();
