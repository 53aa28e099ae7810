// The analysis board's best lines, each with its score, and the button that has them searched more.

/** @import { Mark } from "../board/rules.js" */
/** @import { Advice } from "./adviser.js" */
/** @import { Action } from "./action-button.js" */
import { element, find, setAttribute, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { other } from "../board/rules.js";
import { ActionButton } from "./action-button.js";
import { cellScores } from "./scores.js";

const MOVES_SHOWN = 12;

export class BestLines {
  #root = find(".best-lines");
  #rows = [...this.#root.querySelectorAll(".best-line")].map((row) => {
    const moves = Array.from({ length: MOVES_SHOWN }, () => element("button", { type: "button" }));
    find(".best-line-moves", row).append(...moves);
    return { row, moves, buttons: moves.map((move) => new ActionButton(move)) };
  });
  #longer = new ActionButton(find(".think-longer"));
  #play;

  /** @param {(moves: string[]) => void} play */
  constructor(play) {
    this.#play = play;
  }

  /**
   * @param {Advice | null} advice
   * @param {Mark} turn
   * @param {Action} [longer]
   */
  render(advice, turn, longer) {
    const focused = this.#root.querySelector(":focus");
    const lines = advice ? [advice.line, ...advice.alternatives] : [];
    const scores = cellScores(advice?.options ?? []);
    this.#root.hidden = !advice;
    setText(find("#best-lines-title"), titleFor(advice));
    this.#longer.render(longer, "longer");
    for (const [rank, { row, moves, buttons }] of this.#rows.entries()) {
      const line = lines[rank] ?? [];
      row.toggleAttribute("hidden", !line.length);
      setText(find(".line-score", row), scores[line[0]]?.text ?? "");
      setAttribute(find(".line-score", row), "aria-label", scores[line[0]]?.label ?? null);
      for (const [index, button] of buttons.entries()) {
        const run = () => this.#play(line.slice(0, index + 1));
        button.render(line[index] ? { label: line[index], run } : undefined, String(line));
        setAttribute(moves[index], "class", index % 2 ? other(turn) : turn);
      }
    }
    if (focused?.closest("[hidden]")) find('.cell[tabindex="0"]').focus({ preventScroll: true });
  }
}

/** @param {Advice | null} advice */
function titleFor(advice) {
  // Translators: A line is a sequence of moves here.
  if (advice?.book) return gettext("Best lines, from the opening book");
  return advice?.isLonger ? gettext("Best lines, after a longer think") : gettext("Best lines");
}
