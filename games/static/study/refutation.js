// What follows from a bad move: its moves to pick from, and a button that plays them out.

/** @import { Mark } from "../board/rules.js" */
import { find } from "../base/dom.js";
import { LineRow } from "./verdict-card.js";

export const STEP_MS = 900;

export class Refutation {
  #root = find(".refutation");
  #row = new LineRow(this.#root, Infinity);
  #onShow;
  #length = 0;
  #nextStep = 0;

  /** @param {(length: number) => void} onShow puts this many of the moves on the board */
  constructor(onShow) {
    this.#onShow = onShow;
    find(".show-why").addEventListener("click", () => {
      this.#playFrom(1);
      find(".board-frame").scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * This stops the playing, so whatever else the viewer does takes over the board.
   * @param {string[] | undefined} moves
   * @param {Mark} first the side that makes the first of them
   * @param {number} shown how many of them are on the board
   */
  render(moves, first, shown) {
    clearTimeout(this.#nextStep);
    this.#length = moves?.length ?? 0;
    /** @param {number} length */
    const pick = (length) => this.#onShow(length === shown ? 0 : length);
    this.#row.render(moves?.length ? { moves, first, shown, pick } : undefined);
    const strip = find(".best-line-moves", this.#root);
    const current = /** @type {HTMLElement | undefined} */ (strip.children[shown - 1]);
    strip.scrollLeft = (current?.offsetLeft ?? 0) - strip.clientWidth / 2;
  }

  /** @param {number} length */
  #playFrom(length) {
    this.#onShow(length);
    if (length < this.#length) {
      this.#nextStep = setTimeout(() => this.#playFrom(length + 1), STEP_MS);
    }
  }
}
