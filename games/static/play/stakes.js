// When a game counts for the solo rating, as in games/play/actions/stakes.py. The device applies
// these rules to games that the server has yet to see, and the server's answer then replaces them.

/** @import { Solo } from "./solo-rating.js" */
/** @import { Mark, Variant } from "../board/rules.js" */
import { other } from "../board/rules.js";
import { levelRating, NEWCOMER, soloAfter } from "./solo-rating.js";

/**
 * @typedef {object} Stake how one game bears on the rating
 * @property {"" | "open" | "staked" | "left" | "helped" | "counted" | "copy"} state
 * @property {Mark} side the player's
 * @property {number | null} opponent
 * @property {number | null} rating once the game had counted
 * @property {number | null} change
 * @property {boolean} [is_quickest]
 *
 * @typedef {object} Report as games/play/solo_report.py makes it
 * @property {number} at
 * @property {Solo | null} solo
 * @property {number} peak
 * @property {Record<string, Stake>} games
 *
 * @typedef {object} Played a game against the computer, from a snapshot or from the outbox
 * @property {string} id
 * @property {Variant} variant
 * @property {number | null} level
 * @property {Mark | null} computer_side
 * @property {string[]} moves
 * @property {boolean} assisted
 * @property {Mark | "draw" | null} result
 * @property {number | null} [matched_rating]
 * @property {number | null} [helped_at]
 * @property {boolean} [stakes_shown]
 */

const STAKE_MOVES = 3;

/** @param {Mark} side @param {number} plies from the empty board */
export const ownMoves = (side, plies) => Math.floor((plies + Number(side === "x")) / 2);

/** @param {Mark} side @param {number} plies */
export const isLongEnough = (side, plies) => ownMoves(side, plies) >= STAKE_MOVES;

/** Following the same game again changes nothing. @param {Report} before @param {Played} game */
export function afterGame(before, game) {
  const { id, computer_side, assisted, result } = game;
  if (!computer_side) return before;
  const report = structuredClone(before);
  const side = other(computer_side);
  if (!report.games[id]) {
    if (game.stakes_shown && !assisted) leaveGames(report);
    const state = game.stakes_shown ? "open" : "";
    report.games[id] = { state, side, opponent: null, rating: null, change: null };
  }
  const stake = report.games[id];
  stake.opponent ??= game.matched_rating ?? levelRating(Number(game.level), game.variant);

  const counts = isLongEnough(side, assisted ? (game.helped_at ?? 0) : game.moves.length);
  if (stake.state === "open" && counts) {
    leaveGames(report);
    stake.state = "staked";
  }
  const isAtStake = stake.state === "staked" || stake.state === "left";
  if (assisted && isAtStake) {
    settle(report, stake, 0, "helped");
  } else if (result && (isAtStake || !stake.state) && counts && !assisted) {
    settle(report, stake, result === "draw" ? 0.5 : Number(result === side), "counted");
  }
  return report;
}

/** The rating with which a new game would begin. @param {Report} before */
export function soloForNewGame(before) {
  const report = structuredClone(before);
  leaveGames(report);
  return report.solo ?? NEWCOMER;
}

/** @param {Report} report */
function leaveGames(report) {
  for (const stake of Object.values(report.games)) {
    if (stake.state === "staked") settle(report, stake, 0, "left");
  }
}

/** @param {Report} report @param {Stake} stake @param {number} score @param {Stake["state"]} state */
function settle(report, stake, score, state) {
  const wasLeft = stake.state === "left";
  stake.state = state;
  if (wasLeft && !score) return;
  const before = { ...(report.solo ?? NEWCOMER) };
  if (wasLeft) {
    before.rating -= stake.change ?? 0;
    before.games = Math.max(0, before.games - 1);
    before.run += Number(before.run < 0);
  }
  report.solo = soloAfter(before, score, Number(stake.opponent), stake.side);
  report.peak = Math.max(report.peak, report.solo.rating);
  stake.rating = report.solo.rating;
  stake.change = stake.rating - before.rating;
}
