// The solo rating and the ladder's ratings, as in games/ratings/solo.py and games/ai/ladder.py.

/** @import { Mark, Variant } from "../board/rules.js" */

/** @typedef {{ rating: number, games: number, run: number }} Solo */

const RUNGS = {
  standard: [
    400, 450, 570, 610, 690, 870, 1020, 1090, 1240, 1350, 1470, 1590, 1730, 1880, 1980, 2060, 2160,
    2270, 2320, 2410,
  ],
  "most-boards": [
    400, 460, 590, 680, 830, 940, 1090, 1180, 1270, 1420, 1540, 1620, 1760, 1910, 2080, 2240, 2380,
    2510, 2650, 2700,
  ],
};
const RUNGS_OF_LEVELS = [0, 4, 6, 9, 19];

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
  return RUNGS[variant][RUNGS_OF_LEVELS[level - 1]];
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
  return RUNGS[variant].reduce((nearest, rating) =>
    Math.abs(rating - even) < Math.abs(nearest - even) ? rating : nearest,
  );
}

/** What moving first is worth, or moving second costs. @param {number} rating @param {Mark} mark */
function edge(rating, mark) {
  return ((mark === "x" ? 1 : -1) * rating) / 20;
}
