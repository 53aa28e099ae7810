// The card beside the board that says what the computer makes of it.

/** @import { Mark } from "../board/rules.js" */
/** @import { Action } from "./action-button.js" */
import { element, find, setAttribute, setText } from "../base/dom.js";
import { other } from "../board/rules.js";
import { ActionButton } from "./action-button.js";

/**
 * @typedef {object} BestLine
 * @property {string[]} moves
 * @property {Mark} first the side that makes the first of them
 * @property {number} [shown] how many of them are on the board
 * @property {(length: number) => void} pick
 *
 * @typedef {object} Card
 * @property {string} title
 * @property {string} text
 * @property {string} [tone]
 * @property {BestLine} [line]
 * @property {(Action | undefined)[]} [actions] by place. The place of one that has just been
 *   tapped must not pass to a different one.
 */

const LINE_SHOWN = 12;

export class VerdictCard {
  #root = find(".verdict");
  #buttons = [...this.#root.querySelectorAll(".verdict-actions button")].map(
    (button) => new ActionButton(button),
  );
  #line;

  /** @param {number} [longestLine] how many of a line's moves to show */
  constructor(longestLine = LINE_SHOWN) {
    this.#line = new LineRow(find(".best-line"), longestLine);
  }

  /**
   * A shorter card would pull its buttons from under a finger, and put the next card there.
   * @param {boolean} keeps whether it stays at least as tall as it is now
   */
  keepHeight(keeps) {
    this.#root.style.minHeight = keeps ? `${this.#root.getBoundingClientRect().height}px` : "";
  }

  /** @param {Card} card */
  render({ title, text, tone, line, actions = [] }) {
    const focused = this.#root.querySelector(":focus");
    setAttribute(this.#root, "class", `verdict card ${tone ?? ""}`);
    setText(find(".verdict-title"), title);
    setText(find(".verdict-text"), text);
    for (const [place, button] of this.#buttons.entries()) button.render(actions[place]);
    this.#line.render(line);
    if (focused?.hasAttribute("hidden")) find('.cell[tabindex="0"]').focus({ preventScroll: true });
  }
}

/** A line of moves, each a button that puts it on the board. */
export class LineRow {
  #root;
  #line;
  #longestLine;
  /** @type {ActionButton[]} */
  #lineButtons = [];

  /** @param {HTMLElement} root @param {number} longestLine */
  constructor(root, longestLine) {
    this.#root = root;
    this.#line = find(".best-line-moves", root);
    this.#longestLine = longestLine;
  }

  /** @param {BestLine | undefined} line */
  render(line) {
    this.#root.hidden = !line;
    const moves = line?.moves.slice(0, this.#longestLine) ?? [];
    while (this.#lineButtons.length < moves.length) {
      const button = this.#line.appendChild(element("button", { type: "button" }));
      this.#lineButtons.push(new ActionButton(button));
    }
    for (const [index, button] of this.#lineButtons.entries()) {
      const label = moves[index];
      const run = () => line?.pick(index + 1);
      button.render(label ? { label, run } : undefined, String(moves));
      const shown = this.#line.children[index];
      setAttribute(shown, "class", line ? (index % 2 ? other(line.first) : line.first) : null);
      setAttribute(shown, "aria-current", index + 1 === line?.shown ? "step" : null);
    }
  }
}
