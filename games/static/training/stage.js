// The stage of a lesson or a puzzle: a board, a caption, and a card.

import { toast } from "../base/dialog.js";
import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { playSound } from "../base/sound.js";
/** @import { CellScore } from "../board/board.js" */
/** @import { Position, Variant } from "../board/rules.js" */
/** @import { Card } from "../study/verdict-card.js" */
import { Board } from "../board/board.js";
import { arrowFrom, viewOf } from "../board/board-view.js";
import { boardOf, MOVES, other, replay } from "../board/rules.js";
import { toPlay, whyNot, whyOver } from "../board/words.js";
import { VerdictCard } from "../study/verdict-card.js";

/**
 * @typedef {object} Scene
 * @property {Variant} variant
 * @property {string | null} [start]
 * @property {string[]} moves
 * @property {Card} card
 * @property {(move: string) => void} [onMove] makes the board playable
 * @property {() => void} [retry] takes back a wrong move, at a tap on the board
 * @property {string} [reply] a move that follows these, once the last of them has been seen
 * @property {Record<string, CellScore>} [scores]
 * @property {string | null} [fault] a wrong move, to draw with the board that it picks
 * @property {string} [better]
 */

const REPLY_MS = 550;

export class Stage {
  #card = new VerdictCard(MOVES.length);
  #board = new Board(find(".board-frame"), {
    move: (move) => this.#scene?.onMove?.(move),
    wrongCell: (move) => this.#refuse(move),
    preview: (move, armed) => setText(find(".caption"), this.#caption(move, armed)),
  });
  /** @type {Scene | null} */
  #scene = null;
  #position = replay("standard", []);
  #timer = 0;
  #onCard;

  /** @param {(card: Card) => void} [onCard] is told of each card as it is drawn */
  constructor(onCard) {
    this.#onCard = onCard;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { reply, ...rest } = scene;
    clearTimeout(this.#timer);
    if (!reply) {
      this.#draw(scene);
      return;
    }
    // The card waits for the reply too, so that it never speaks of a move that is not there.
    const { variant, start, moves } = scene;
    this.#draw({ variant, start, moves, card: this.#scene?.card ?? scene.card });
    const answered = { ...rest, moves: [...moves, reply] };
    this.#timer = setTimeout(() => this.#draw(answered), REPLY_MS);
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { variant, start, moves, onMove, scores, fault, better, card } = scene;
    const lastMove = moves.at(-1);
    const isNewMove = String(moves.slice(0, -1)) === String(this.#scene?.moves);
    const position = replay(variant, moves, start);
    this.#scene = scene;
    this.#position = position;
    if (lastMove && isNewMove) playSound(soundOf(position, lastMove));
    const result = position.outcome?.result;
    const mayMove = Boolean(onMove);
    const drawn = {
      lastMove,
      result,
      scores,
      fault,
      better,
      arrow: fault ? arrowFrom(fault) : null,
    };
    this.#board.render(viewOf(position, { mayMove, isTest: true, ...drawn }));
    this.#onCard?.(card);
    this.#card.render(card);
  }

  /** @param {string} move */
  #refuse(move) {
    if (this.#scene?.onMove) toast(whyNot(this.#position, move) ?? "");
    else this.#scene?.retry?.();
  }

  /** @param {string | null} move @param {boolean} armed */
  #caption(move, armed) {
    const position = this.#position;
    if (this.#scene?.retry) return gettext("Tap the board to take the move back");
    if (move && armed) return gettext("Tap again to play there");
    return whyOver(position) ?? toPlay(position);
  }
}

/** @param {Position} position @param {string} lastMove */
function soundOf(position, lastMove) {
  return position.boards[boardOf(lastMove)] === "." ? other(position.turn) : "board";
}
