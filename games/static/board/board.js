// The board widget. It is handed a view and emits moves, and knows neither rules nor network.

/** @import { Arrow } from "./arrow.js" */
import { element, setAttribute } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { bindPreferences, preferences } from "../base/preferences.js";
import { drawArrow } from "./arrow.js";
import { listenToInput } from "./board-input.js";
import { drawMark, drawStrokes } from "./marks.js";

/**
 * @typedef {object} CellScore
 * @property {string} text what the cell shows
 * @property {string} label what a screen reader says instead
 * @property {"best" | "fault" | "plain"} tone
 *
 * @typedef {object} CellView
 * @property {string} move
 * @property {string} mark
 * @property {string} label
 * @property {number[] | null} sendsTo null unless the viewer may play the cell
 * @property {CellScore} [score]
 *
 * @typedef {object} BoardView
 * @property {CellView[]} cells board by board
 * @property {{ state: string, active: boolean, label: string }[]} boards
 * @property {string} turn
 * @property {string | null} lastMove
 * @property {string | null} hint
 * @property {string | null} fault a move that went wrong
 * @property {string | null} better the move to prefer to it
 * @property {Arrow | null} arrow
 * @property {string | null} [staged] left out unless the page itself has moves confirmed
 * @property {number[] | null} line
 * @property {string | null} result
 *
 * @typedef {object} BoardListener
 * @property {(move: string) => void} move the viewer plays a cell that they may play
 * @property {(move: string) => void} wrongCell the viewer chose any other cell
 * @property {(move: string | null, armed: boolean) => void} preview `armed` awaits a second tap
 */

const DOUBLE_TAP_MS = 500;

export class Board {
  #root = element("div", { class: "board", role: "group", "aria-label": gettext("Game board") });
  #boards = [..."abcdefghi"].map((letter) =>
    element("div", { class: "small-board", role: "group", "data-letter": letter }),
  );
  #cells = Array.from({ length: 81 }, () => element("button", { type: "button", class: "cell" }));
  #listener;
  /** @type {BoardView | null} */
  #view = null;
  /** @type {number | null} */
  #pointed = null;
  /** @type {number | null} */
  #armed = null;
  #played = { index: -1, at: 0 };

  /**
   * @param {HTMLElement} frame
   * @param {BoardListener} listener
   */
  constructor(frame, listener) {
    this.#listener = listener;
    for (const [board, group] of this.#boards.entries()) {
      group.append(...this.#cells.slice(board * 9, board * 9 + 9));
    }
    this.#root.append(...this.#boards);
    frame.replaceChildren(this.#root);
    bindPreferences();
    listenToInput(this.#root, this.#cells, {
      point: (index) => this.#point(index),
      choose: (index, byPointer) => {
        const before = this.#view;
        this.#choose(index, byPointer);
        return this.#view !== before;
      },
    });
  }

  /** @param {BoardView} view */
  render(view) {
    const before = this.#view;
    this.#view = view;
    const drawIn = before ? "fresh" : "";
    setAttribute(this.#root, "data-turn", view.turn);
    setAttribute(this.#root, "data-result", view.result);

    for (const [index, { move, mark, label, sendsTo, score }] of view.cells.entries()) {
      const cell = this.#cells[index];
      setAttribute(cell, "data-move", move);
      setAttribute(cell, "data-mark", mark === "." ? null : mark);
      setAttribute(cell, "aria-disabled", String(!sendsTo));
      setAttribute(cell, "aria-label", score ? `${label}, ${score.label}` : label);
      setAttribute(cell, "data-score", score?.text ?? null);
      setAttribute(cell, "data-tone", score?.tone ?? null);
      cell.classList.toggle("last", move === view.lastMove);
      cell.classList.toggle("hinted", move === view.hint);
      cell.classList.toggle("fault", move === view.fault);
      cell.classList.toggle("better", move === view.better);
      cell.classList.toggle("staged", move === view.staged);
      if (mark === before?.cells[index].mark) continue;
      cell.replaceChildren(...(mark === "." ? [] : [drawMark(mark, drawIn)]));
      this.#armed = null;
    }

    for (const [index, { state, active, label }] of view.boards.entries()) {
      const board = this.#boards[index];
      setAttribute(board, "aria-label", label);
      board.classList.toggle("active", active);
      if (state === before?.boards[index].state) continue;
      board.classList.toggle("x", state === "x");
      board.classList.toggle("o", state === "o");
      board.classList.toggle("tied", state === "=");
      board.querySelector(":scope > .mark")?.remove();
      if (state !== ".") board.append(drawMark(state, drawIn));
    }

    if (String(view.line) !== String(before?.line)) this.#strike(view, drawIn);
    if (JSON.stringify(view.arrow) !== JSON.stringify(before?.arrow)) this.#drawArrow(view, drawIn);
    this.#placeTabStop(view);
    this.#preview();
  }

  /** @param {BoardView} view @param {string} drawIn */
  #strike({ line, boards }, drawIn) {
    this.#root.querySelector(".strike")?.remove();
    if (!line) return;
    /** A little beyond the centre of an end board. @param {number} board */
    const end = (board) => {
      const reach = (/** @type {(n: number) => number} */ axis) =>
        16 + 34 * axis(board) + 9 * (axis(board) - axis(line[1]));
      return `${reach((n) => n % 3)} ${reach((n) => Math.floor(n / 3))}`;
    };
    const classes = `strike ${boards[line[0]].state} ${drawIn}`;
    this.#root.append(drawStrokes([`M${end(line[0])} ${end(line[2])}`], classes));
  }

  /** @param {BoardView} view @param {string} drawIn */
  #drawArrow({ arrow, cells }, drawIn) {
    this.#root.querySelector(".arrow")?.remove();
    if (!arrow) return;
    const cell = cells.findIndex(({ move }) => move === arrow.from);
    this.#root.append(drawArrow(cell, arrow.to, drawIn));
  }

  /** Tab lands on a cell that can be played, unless the keyboard is already on the board. */
  #placeTabStop(/** @type {BoardView} */ view) {
    if (this.#root.contains(document.activeElement)) return;
    const stop = Math.max(
      0,
      view.cells.findIndex((cell) => cell.sendsTo),
    );
    for (const [index, cell] of this.#cells.entries()) {
      setAttribute(cell, "tabindex", index === stop ? "0" : "-1");
    }
  }

  /** @param {number | null} index */
  #point(index) {
    if (index === this.#pointed) return;
    this.#pointed = index;
    this.#preview();
  }

  /** @param {number} index @param {boolean} byPointer */
  #choose(index, byPointer) {
    if (!this.#view) return;
    const { move, sendsTo } = this.#view.cells[index];
    const needsTwoTaps = byPointer && preferences.confirmMoves && this.#view.staged === undefined;
    if (!sendsTo) {
      const { index: last, at } = this.#played;
      if (index !== last || performance.now() - at > DOUBLE_TAP_MS) this.#refuse(index, move);
    } else if (needsTwoTaps && this.#armed !== index) {
      this.#armed = index;
      this.#preview();
    } else {
      this.#played = { index, at: performance.now() };
      this.#armed = null;
      this.#listener.move(move);
    }
  }

  /** @param {number} index @param {string} move */
  #refuse(index, move) {
    this.#armed = null;
    this.#preview();
    const cell = this.#cells[index];
    cell.classList.add("wrong");
    cell.addEventListener("animationend", () => cell.classList.remove("wrong"), { once: true });
    this.#listener.wrongCell(move);
  }

  #preview() {
    const view = this.#view;
    const staged = view?.staged ? view.cells.findIndex(({ move }) => move === view.staged) : null;
    const index = [staged, this.#pointed, this.#armed].find(
      (i) => i !== null && view?.cells[i].sendsTo,
    );
    const cell = typeof index === "number" ? view?.cells[index] : undefined;
    this.#root.querySelector(".ghost")?.remove();
    if (view && typeof index === "number") this.#cells[index].append(drawMark(view.turn, "ghost"));
    for (const [board, group] of this.#boards.entries()) {
      group.classList.toggle("target", cell?.sendsTo?.includes(board) ?? false);
    }
    this.#listener.preview(cell?.move ?? null, index === this.#armed);
  }
}
