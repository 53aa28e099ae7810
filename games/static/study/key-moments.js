// A review without its details: a few moments, each drawn on the board and said in plain words.

import { toast } from "../base/dialog.js";
import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
/** @import { Board } from "../board/board.js" */
/** @import { Position } from "../board/rules.js" */
/** @import { Action } from "./action-button.js" */
/** @import { Game } from "./review-details.js" */
/** @import { Card, VerdictCard } from "./verdict-card.js" */
import { arrowFrom, viewOf } from "../board/board-view.js";
import { boardOf, other, replay } from "../board/rules.js";
import { PLACES, whyOver } from "../board/words.js";
import { STEP_MS } from "./refutation.js";

/**
 * @typedef {object} Moment
 * @property {keyof typeof HEADINGS} kind
 * @property {number} ply the number of moves before it
 * @property {string} text
 * @property {string[]} line the move, and what follows from it
 * @property {string | null} better
 */

const HEADINGS = {
  "turning-point": { title: gettext("This is where it turned"), tone: "warning" },
  fault: { title: gettext("There was a better move"), tone: "warning" },
  praise: { title: gettext("Well played"), tone: "good" },
};
const SHORT_GAME_PLIES = 10;

export class KeyMoments {
  #game;
  #board;
  #card;
  #tryForm = /** @type {HTMLFormElement} */ (find("#try-from-here"));
  /** @type {Moment[] | null} */
  #moments = null;
  /** Insights and practice link to faults that may be no key moments. @type {Moment[] | null} */
  #faults = null;
  /** @type {Moment | null} */
  #shown = null;
  #nextStep = 0;

  /** @param {Game} game @param {Board} board @param {VerdictCard} card */
  constructor(game, board, card) {
    this.#game = game;
    this.#board = board;
    this.#card = card;
  }

  /**
   * The moments may come first, and never change. The faults come with the whole review.
   * @param {Moment[]} moments
   * @param {Moment[] | null} faults
   */
  open(moments, faults) {
    this.#moments ??= moments;
    this.#faults = faults;
  }

  /**
   * Show the moment in the address, or else the first. One that is on the board is left to play.
   * @param {Card} waiting why there is no review yet
   */
  show(waiting) {
    const all = [...(this.#moments ?? []), ...(this.#faults ?? [])];
    const linked = all.find(({ ply }) => location.hash === `#${ply + 1}`);
    const mayYetCome = /^#\d+$/.test(location.hash) && !this.#faults;
    const moment = linked ?? (mayYetCome ? undefined : this.#moments?.[0]);
    if (!moment) this.#showTheEnd(this.#faults ? this.#noMoments() : waiting);
    else if (moment !== this.#shown) this.#render(moment);
  }

  /** The details open on the same move. */
  hide() {
    this.#keepPlace();
    this.#clear();
  }

  #keepPlace() {
    if (this.#shown) history.replaceState(null, "", `#${this.#shown.ply + 1}`);
  }

  #clear() {
    this.#shown = null;
    clearTimeout(this.#nextStep);
    setText(find(".moment-count"), "");
    setText(find(".moment-move"), "");
  }

  explain() {
    // Translators: "Try from here" is the label of a button.
    if (this.#shown) toast(gettext("To play from this position, choose Try from here."));
  }

  /** @param {Card} card */
  #showTheEnd(card) {
    this.#clear();
    this.#draw(this.#game.moves);
    this.#card.render(card);
  }

  /** @returns {Card} */
  #noMoments() {
    const text =
      this.#game.moves.length < SHORT_GAME_PLIES
        ? gettext("The game was over before much could happen.")
        : gettext("No one move stood out in this game.");
    const run = () => location.assign(this.#game.playUrl);
    const actions = [{ label: gettext("Play a game"), run, isPrimary: true }];
    return { title: gettext("No key moments"), text, actions };
  }

  /** @param {Moment} moment @param {number} [length] how much of its line is on the board */
  #render(moment, length = 1) {
    this.#clear();
    this.#shown = moment;
    const { kind, ply, text, line, better } = moment;
    const before = this.#game.moves.slice(0, ply);
    const outlines = better ? { fault: line[0], better } : { better: line[0] };
    const position = this.#draw([...before, ...line.slice(0, length)], outlines);
    if (length > 1) setText(find(".moment-move"), onMove(position, line[length - 1]));
    if (length > 1 && length < line.length) {
      this.#nextStep = setTimeout(() => this.#render(moment, length + 1), STEP_MS);
    }

    const moments = this.#moments ?? [];
    const [number, total] = [moments.indexOf(moment) + 1, moments.length];
    const count = gettext("Key moment %(number)s of %(total)s", { number, total });
    setText(find(".moment-count"), number ? count : "");
    const retry = { label: gettext("Try from here"), run: () => this.#tryFrom(before) };
    const actions = [
      { ...retry, isPrimary: true },
      this.#watch(moment, length),
      this.#next(moment),
    ];
    this.#card.render({ ...HEADINGS[kind], text, actions });
  }

  /** @param {string[]} moves @param {{ fault?: string, better: string }} [outlines] */
  #draw(moves, outlines) {
    const position = replay(this.#game.variant, moves, this.#game.start);
    const [lastMove, result] = [moves.at(-1), position.outcome?.result];
    const arrow = outlines && lastMove && !result ? arrowFrom(lastMove) : null;
    this.#board.render(viewOf(position, { mayMove: false, lastMove, result, arrow, ...outlines }));
    return position;
  }

  /** @param {Moment} moment @param {number} length @returns {Action | undefined} */
  #watch(moment, length) {
    if (length > 1) return { label: gettext("Back to the move"), run: () => this.#render(moment) };
    if (moment.line.length === 1) return undefined;
    const run = () => {
      this.#render(moment, 2);
      find(".board-frame").scrollIntoView({ block: "nearest" });
    };
    return { label: gettext("Watch what happens"), run };
  }

  /** @param {Moment} moment @returns {Action | undefined} */
  #next(moment) {
    const others = this.#moments?.filter((one) => one !== moment) ?? [];
    const later = others.find(({ ply }) => ply > moment.ply);
    if (!others.length) return undefined;
    const run = () => {
      this.#card.keepHeight(true);
      this.#render(later ?? others[0]);
      this.#keepPlace();
    };
    return { label: later ? gettext("Next moment") : gettext("First moment"), run };
  }

  /** @param {string[]} moves */
  #tryFrom(moves) {
    find("[name=moves]", this.#tryForm).setAttribute("value", moves.join(" "));
    this.#tryForm.requestSubmit();
  }
}

/** For a screen reader, as a line is played out. @param {Position} after @param {string} move */
function onMove(after, move) {
  const [mover, board] = [other(after.turn), boardOf(move)];
  const values = { side: mover.toUpperCase(), place: PLACES[board] };
  const deed =
    after.boards[board] === mover
      ? gettext("%(side)s takes the %(place)s board.", values)
      : gettext("%(side)s plays in the %(place)s board.", values);
  return [deed, whyOver(after)].filter(Boolean).join(" ");
}
