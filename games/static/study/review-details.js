// A review's details: the whole game to step through, and the computer's verdicts once they come.

import { toast } from "../base/dialog.js";
import { element, find, setText } from "../base/dom.js";
import { formatNumber, gettext, numberFormat } from "../base/i18n.js";
import { recall, remember } from "../base/storage.js";
/** @import { Mark, Variant } from "../board/rules.js" */
/** @import { MoveReview, Review } from "./review-cards.js" */
/** @import { Action } from "./action-button.js" */
/** @import { Card, VerdictCard } from "./verdict-card.js" */
/** @import { Board } from "../board/board.js" */
import { viewOf } from "../board/board-view.js";
import { MoveList } from "../board/move-list.js";
import { replay } from "../board/rules.js";
import { whyNot } from "../board/words.js";
import { Chart } from "./chart.js";
import { Refutation } from "./refutation.js";
import { GRADES, onAttempt, onMove, onRetry } from "./review-cards.js";
import { cellScores, numbered } from "./scores.js";
import { offerSwap } from "./swap-seats.js";

/**
 * @typedef {{ variant: Variant, start: string | null, moves: string[], ownSides: Mark[],
 *   moveTimes: string[], givenPlies: number, playUrl: string }} Game
 * @typedef {{ kind: "game", refuted?: number } | { kind: "line", length: number }
 *   | { kind: "retry", tried?: string, refuted?: number }} Mode what the board does with the
 *   chosen move. `refuted` is how many moves of a bad move's refutation are on the board.
 */

const PLACE_KEY = `review ${location.pathname}`;
const TRY_AGAIN = gettext("Try again");

const formatPercent = numberFormat({ style: "unit", unit: "percent" });

export class ReviewDetails {
  #board;
  #moveList = new MoveList(find(".study"), (ply) => this.#show(ply));
  #card;
  #refutation = new Refutation((refuted) => {
    const mode = this.#mode.kind === "retry" ? this.#mode : { kind: /** @type {const} */ ("game") };
    this.#show(this.#ply, { ...mode, refuted });
  });
  #chart;
  #game;
  #first;
  /** @type {Review | null} */
  #review = null;
  /** Why there is no review yet. @type {Card} */
  #waiting = { title: "", text: "" };
  #isShown = false;
  /** The chosen move, counted from 1. */
  #ply;
  /** @type {Mode} */
  #mode = { kind: "game" };

  /** @param {Game} game @param {Board} board @param {VerdictCard} card */
  constructor(game, board, card) {
    this.#game = game;
    this.#board = board;
    this.#card = card;
    this.#first = this.#after([]).turn;
    this.#chart = new Chart(game.moves.length, (ply) => this.#show(ply));
    this.#ply = game.moves.length;
    find(".practise").addEventListener("click", () => {
      this.#show(this.#ownFaults[0], { kind: "retry" });
      find(".board-frame").scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Review} review */
  open(review) {
    this.#review = review;
    this.#chart.draw(review);
    this.#renderSummary(review);
    offerSwap(this.#game, review, this.#first);
    if (review.turning_point !== null) this.#ply = review.turning_point + 1;
  }

  /**
   * Go to the move in the address, or else to where this tab last was in this review.
   * @param {Card} waiting
   */
  show(waiting) {
    [this.#waiting, this.#isShown] = [waiting, true];
    /** @type {{ ply: number, mode: Mode } | null} */
    const kept = recall(PLACE_KEY, "sessionStorage");
    const ply = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : kept?.ply;
    if (ply === undefined) return this.#render();
    // A review that has been computed again may no longer fault the move that the tab was at.
    const mayRetry = !this.#review || this.#faults.includes(ply);
    const mode = mayRetry && ply === kept?.ply ? kept.mode : undefined;
    this.#show(Math.min(ply, this.#game.moves.length), mode);
  }

  hide() {
    this.#isShown = false;
    this.#refutation.render(undefined, this.#first, 0);
  }

  /** @param {string} move */
  tryMove(move) {
    this.#show(this.#ply, { kind: "retry", tried: move });
  }

  /** @param {string} move a cell that was tapped, and cannot be played */
  explain(move) {
    if (this.#mayMove) toast(whyNot(this.#after(this.#onBoard), move) ?? "");
    // Translators: "Try again" and "Open in analysis" are the labels of buttons.
    else toast(gettext("To play moves, choose Try again at a mistake, or Open in analysis."));
  }

  /** @returns {MoveReview | undefined} */
  get #chosen() {
    return this.#review?.moves[this.#ply - 1];
  }

  get #faults() {
    const moves = this.#review?.moves ?? [];
    return moves.flatMap(({ played }, index) => (played.grade ? [index + 1] : []));
  }

  get #ownFaults() {
    const moves = this.#review?.moves ?? [];
    const { givenPlies, ownSides } = this.#game;
    return this.#faults.filter((ply) => ply > givenPlies && ownSides.includes(moves[ply - 1].side));
  }

  /** The moves on the board. A fault is shown from just before it, with the alternatives. */
  get #onBoard() {
    const [mode, chosen] = [this.#mode, this.#chosen];
    if (!chosen?.played.grade) return this.#game.moves.slice(0, this.#ply);
    const before = this.#game.moves.slice(0, this.#ply - 1);
    if (mode.kind === "line") return [...before, ...chosen.line.slice(0, mode.length)];
    if (mode.refuted && this.#badLine) return [...before, ...this.#badLine.slice(0, mode.refuted)];
    return mode.kind === "retry" && mode.tried ? [...before, mode.tried] : before;
  }

  /** The bad move that the card speaks of, if it does, and what follows from it. */
  get #badLine() {
    const [mode, chosen] = [this.#mode, this.#chosen];
    if (mode.kind !== "retry") return chosen?.played.explanation?.line;
    return chosen?.options.find(({ move }) => move === mode.tried)?.explanation?.line;
  }

  get #mayMove() {
    return Boolean(this.#review) && this.#mode.kind === "retry" && !this.#mode.tried;
  }

  /** @param {string[]} moves */
  #after(moves) {
    return replay(this.#game.variant, moves, this.#game.start);
  }

  /** @param {number} ply @param {Mode} [mode] */
  #show(ply, mode = { kind: "game" }) {
    if (!this.#isShown) return; // the move list hears the arrow keys even so
    this.#card.keepHeight(Boolean(this.#review) && ply === this.#ply);
    [this.#ply, this.#mode] = [ply, mode];
    this.#render();
    remember(PLACE_KEY, { ply, mode }, "sessionStorage");
    if (location.hash !== `#${ply}`) history.replaceState(null, "", `#${ply}`);
  }

  #render() {
    const [moves, chosen, mode] = [this.#onBoard, this.#chosen, this.#mode];
    const refuted = mode.kind === "line" ? 0 : (mode.refuted ?? 0);
    const position = this.#after(moves);
    const atFault = chosen?.played.grade && mode.kind === "game" && !refuted;
    this.#board.render(
      viewOf(position, {
        mayMove: this.#mayMove,
        isTest: true,
        lastMove: moves.at(-1),
        result: position.outcome?.result,
        scores: atFault ? cellScores(chosen.options, chosen.played.move) : {},
      }),
    );
    const marks = this.#review?.moves.map(({ played }) => played.grade && GRADES[played.grade]);
    this.#moveList.render(this.#game.moves, this.#ply, { first: this.#first, marks });
    showMoveTimes(this.#game.moveTimes);
    const card = this.#review ? this.#verdict() : this.#waiting;
    this.#refutation.render(this.#badLine, chosen?.side ?? this.#first, refuted);
    this.#card.render(card);
    this.#chart.point(this.#ply, card.title);
    /** @type {HTMLAnchorElement} */ (find(".open-analysis")).search = this.#analysisQuery(moves);
  }

  /** @param {string[]} onBoard */
  #analysisQuery(onBoard) {
    const { variant, start, moves } = this.#game;
    const line = onBoard.every((move, index) => move === moves[index]) ? moves : onBoard;
    const fields = { variant, moves: line.join(" "), ply: String(onBoard.length) };
    return String(new URLSearchParams(start ? { ...fields, fen: start } : fields));
  }

  /** Its places are for trying again, for the answer, and for another mistake. @returns {Card} */
  #verdict() {
    const [mode, chosen, ply] = [this.#mode, this.#chosen, this.#ply];
    const later = this.#faults.find((fault) => fault > ply);
    const next = later ?? this.#faults.find((fault) => fault !== ply);
    const onward = this.#action(later ? gettext("Next mistake") : gettext("First mistake"), next);
    if (!chosen) {
      const text = next
        ? gettext("Step forward, or jump to a mistake.")
        : gettext("Neither side made a mistake.");
      return { title: gettext("The start"), text, actions: [undefined, undefined, onward] };
    }
    if (mode.kind === "retry") return this.#retryCard(chosen, mode.tried);
    const name = numbered(chosen.played.move, ply - 1, this.#first);
    const retry = this.#ownFaults.includes(ply) ? this.#retry(TRY_AGAIN, ply) : undefined;
    const card = {
      ...onMove(chosen, name, ply - 1 === this.#review?.turning_point),
      actions: [retry, undefined, onward],
    };
    if (!chosen.played.grade) return card;
    const shown = mode.kind === "line" ? mode.length : 0;
    /** @param {number} length */
    const pick = (length) =>
      this.#show(ply, length === shown ? undefined : { kind: "line", length });
    return { ...card, line: { moves: chosen.line, first: chosen.side, shown, pick } };
  }

  /** @param {MoveReview} chosen @param {string | undefined} move @returns {Card} */
  #retryCard(chosen, move) {
    const ply = this.#ply;
    const tried = chosen.options.find((option) => option.move === move);
    const answer = this.#action(gettext("Show answer"), ply);
    if (!tried) return { ...onRetry(chosen), actions: [undefined, answer] };
    const feedback = onAttempt(chosen, tried);
    if (tried.grade) return { ...feedback, actions: [this.#retry(TRY_AGAIN, ply), answer] };
    const next = this.#ownFaults.find((fault) => fault > ply);
    // Translators: Go on to the next mistake, and look for a better move there.
    const onward = this.#retry(gettext("Try the next"), next);
    const back = this.#action(gettext("Back to review"), ply);
    return { ...feedback, actions: [undefined, back, onward] };
  }

  /**
   * @param {string} label
   * @param {number | undefined} ply where it leads, if anywhere
   * @param {Mode} [mode]
   * @returns {Action | undefined}
   */
  #action(label, ply, mode) {
    return ply ? { label, run: () => this.#show(ply, mode) } : undefined;
  }

  /** @param {string} label @param {number | undefined} ply */
  #retry(label, ply) {
    const action = this.#action(label, ply, { kind: "retry" });
    return action && { ...action, isPrimary: true };
  }

  /** @param {Review} review */
  #renderSummary({ accuracy, moves }) {
    const played = moves.slice(this.#game.givenPlies);
    for (const [side, percent] of Object.entries(accuracy)) {
      setText(find(`.side.${side} .accuracy`), percent === null ? "–" : formatPercent(percent));
      for (const grade of Object.keys(GRADES)) {
        const faults = played.filter((move) => move.side === side && move.played.grade === grade);
        setText(find(`.side.${side} [data-grade=${grade}]`), formatNumber(faults.length));
      }
    }
    find(".practise").hidden = !this.#ownFaults.length;
  }
}

/** Call it once the list has its moves. @param {string[]} times in words, or empty if not known */
function showMoveTimes(times) {
  const list = find(".moves");
  if (list.classList.contains("timed") || !times.some(Boolean)) return;
  list.classList.add("timed");
  for (const [ply, button] of list.querySelectorAll("button").entries()) {
    button.after(element("small", { class: "move-time" }, element("bdi", {}, times[ply])));
  }
}
