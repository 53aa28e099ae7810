// The player's solo rating as it stands on this device, and the opponents that follow from it.

/** @import { Options } from "./known-games.js" */
/** @import { Snapshot } from "./game-controller.js" */
/** @import { Report } from "./stakes.js" */
/** @import { Mark, Variant } from "../board/rules.js" */
import { formatNumber } from "../base/i18n.js";
import { outbox } from "../base/player-store.js";
import { other } from "../board/rules.js";
import { endingOf } from "./device-game.js";
import { newGame } from "./known-games.js";
import { isProvisional, levelRating, NEWCOMER, opponentFor } from "./solo-rating.js";
import { cachedReport } from "./solo-report-cache.js";
import { afterGame, soloForNewGame } from "./stakes.js";

export const LEVELS = [1, 2, 3, 4, 5];

/** The server's report, and after it the games that wait in the outbox. @returns {Report} */
export function standing() {
  const lines = outbox.all("game ").map(({ content }) => content.json);
  return lines.reduce(
    (report, line) => afterGame(report, { ...line, ...endingOf(line) }),
    cachedReport(),
  );
}

/** A game that begins on this device. @param {Options} options */
export function newSoloGame(options) {
  if (!options.matched) return newGame(options);
  const rating = nextOpponent(options.variant, options.side);
  /** @param {number} level */
  const gap = (level) => Math.abs(levelRating(level, options.variant) - rating);
  const level = LEVELS.reduce((nearest, one) => (gap(one) < gap(nearest) ? one : nearest));
  return newGame({ ...options, level });
}

/** Match me's rating in a game. A snapshot lacks it, since it gives the player's away. @param {Snapshot} game */
export function matchedRating({ id, matched, variant, computer_side }) {
  if (!matched || !computer_side) return null;
  return standing().games[id]?.opponent ?? nextOpponent(variant, other(computer_side));
}

/** With `?` while it is provisional. @param {Report} report @param {number | null} [rating] */
export function ratingLabel({ solo }, rating) {
  const now = solo ?? NEWCOMER;
  return formatNumber(rating ?? now.rating) + (isProvisional(now) ? "?" : "");
}

/** @param {number} change */
export const changeLabel = (change) => (change < 0 ? "−" : "+") + formatNumber(Math.abs(change));

/** @param {Variant} variant @param {Mark} side */
const nextOpponent = (variant, side) => opponentFor(soloForNewGame(standing()), variant, side);
