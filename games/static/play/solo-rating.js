// The solo rating, as in games/ratings/solo.py.

/** @import { Mark, Variant } from "../board/rules.js" */
import { pageData } from "../base/dom.js";

/** @typedef {{ rating: number, games: number, run: number }} Solo */

/**
 * The computer's ratings, from the weakest. The server puts them in every game's page.
 * @param {Variant} variant
 * @returns {{ rungs: number[], levels: number[] }}
 */
const ladder = (variant) => pageData("ladder")[variant];

const FLOOR = 100;
const PROVISIONAL_GAMES = 10;
const FIRST_K = 280;
const K_FALL = 16;
const LEAST_K = 40;
const MOST_HASTE = 3;
const FOREGONE = 1 / 3;

/** @type {Readonly<Solo>} */
export const NEWCOMER = { rating: 700, games: 0, run: 0 };

/** @param {Solo} solo */
export function isProvisional(solo) {
  return solo.games < PROVISIONAL_GAMES;
}

/** @param {number} level from 1 to 5 @param {Variant} variant */
export function levelRating(level, variant) {
  return ladder(variant).levels[level - 1];
}

/**
 * After scoring 1, 0.5 or 0 with this mark, in a game from the empty board.
 * @param {Solo} solo @param {number} score @param {number} opponentRating @param {Mark} mark
 * @returns {Solo}
 */
export function soloAfter(solo, score, opponentRating, mark) {
  const lead = solo.rating + edge(solo.rating, mark) - opponentRating;
  const surprise = score - 1 / (1 + 10 ** (-lead / 400));
  const run = score === 1 ? Math.max(solo.run, 0) + 1 : score ? 0 : Math.min(solo.run, 0) - 1;
  let weight = Math.max(LEAST_K, FIRST_K - K_FALL * solo.games);
  if (Math.abs(surprise) > FOREGONE) weight *= Math.min(Math.max(Math.abs(run) - 1, 1), MOST_HASTE);
  const change = Math.round(weight * surprise);
  return { rating: Math.max(FLOOR, solo.rating + change), games: solo.games + 1, run };
}

/**
 * The rating of the rung that makes the most even game for a player with this mark.
 * @param {Solo} solo @param {Variant} variant @param {Mark} mark
 */
export function opponentFor(solo, variant, mark) {
  const even = solo.rating + edge(solo.rating, mark);
  return ladder(variant).rungs.reduce((nearest, rating) =>
    Math.abs(rating - even) < Math.abs(nearest - even) ? rating : nearest,
  );
}

/** What moving first is worth, or moving second costs. @param {number} rating @param {Mark} mark */
function edge(rating, mark) {
  return ((mark === "x" ? 1 : -1) * rating) / 20;
}
