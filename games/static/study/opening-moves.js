// The explorer's list of moves, each with its name, its score and how its games have gone.

/** @import { Mark, Position } from "../board/rules.js" */
/** @import { Option } from "./scores.js" */
import { element } from "../base/dom.js";
import { gettext, ngettext } from "../base/i18n.js";
import { effect } from "../board/board-view.js";
import { other, play } from "../board/rules.js";
import { cellScores } from "./scores.js";

/**
 * @typedef {object} Results
 * @property {string | null} name
 * @property {string} like the first of the moves that differ from it only by symmetry
 * @property {Partial<Record<Mark, { games: number, wins: number }>>} yours
 * @property {{ games: number, score: number } | null} site
 *
 * @typedef {Option & Results} OpeningMove
 * @typedef {{ play: (move: string) => void, point: (move: string | null) => void }} Listener
 */

export class OpeningMoves {
  #list;
  #listener;
  #shown = "";

  /** @param {Element} list @param {Listener} listener */
  constructor(list, listener) {
    this.#list = list;
    this.#listener = listener;
  }

  /** @param {OpeningMove[]} moves the best first @param {Position} position */
  render(moves, position) {
    const wanted = JSON.stringify([moves, position.cells]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const distinct = moves.filter(({ move, like }) => move === like);
    this.#list.replaceChildren(
      ...distinct.map((one) => element("li", {}, this.#row(one, position))),
    );
  }

  /** @param {OpeningMove} option @param {Position} position */
  #row(option, position) {
    const { move, name, score } = option;
    const { turn } = position;
    const { text, label } = cellScores([option])[move];
    const shares = [turn, other(turn)].map((side) => element("span", { class: side }));
    shares[0].style.flex = String(score);
    shares[1].style.flex = String(100 - score);
    const row = element(
      "button",
      { type: "button", class: turn },
      element("span", { class: "opening-cell" }, move),
      element("span", { class: "opening-name" }, name ?? effect(play(position, move))),
      element("span", { class: "opening-score", role: "img", "aria-label": label }, text),
      element("span", { class: "opening-bar" }, ...shares),
      element("span", { class: "opening-results note" }, ...resultsOf(option, turn)),
    );
    row.addEventListener("click", () => this.#listener.play(move));
    for (const type of ["pointerenter", "focus"]) {
      row.addEventListener(type, () => this.#listener.point(move));
    }
    for (const type of ["pointerleave", "blur"]) {
      row.addEventListener(type, () => this.#listener.point(null));
    }
    return row;
  }
}

/** @param {OpeningMove} option @param {Mark} turn */
function resultsOf({ yours, site }, turn) {
  const own = [turn, other(turn)].flatMap((side) => {
    const tally = yours[side];
    if (!tally) return [];
    return ngettext(
      "As %(side)s, you won %(wins)s of %(count)s game.",
      "As %(side)s, you won %(wins)s of %(count)s games.",
      tally.games,
      { side: side.toUpperCase(), wins: tally.wins },
    );
  });
  const others =
    site &&
    // Translators: The games are at least that many. Keep a word between O and a figure.
    gettext("On this site, %(side)s scores %(score)s out of 100, in %(games)s or more games.", {
      side: turn.toUpperCase(),
      ...site,
    });
  return [...own, ...(others ? [others] : [])].map((text) => element("span", {}, text));
}
