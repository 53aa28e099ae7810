// The stock: a cache of puzzles and of the player's progress, for use with no connection.

/** @import { Progress, PuzzleData, Standing } from "./puzzle.js" */
import { gettext } from "../base/i18n.js";
import { offlineCache, outbox, owner } from "../base/player-store.js";

/**
 * @typedef {object} Stock
 * @property {string} owner the stamp that it was chosen for
 * @property {number} filledAt
 * @property {string[]} passed
 * @property {Standing} standing
 * @property {Omit<PuzzleData, "progress" | "nextUrl">[]} puzzles
 * @property {Record<string, Omit<Progress, "standing" | "terms">>} attempts by a puzzle's address
 */

const FRESH_MS = 60 * 60 * 1000;
/** It is filled again once this many of its puzzles have been tried. */
const USED_UP = 5;
const UNTRIED = {
  line: [],
  isScored: false,
  isSolved: false,
  isRevealed: false,
  ratingChange: null,
  inStreak: false,
};

/** @returns {Stock | undefined} */
const stock = () => offlineCache.find("stock");

export async function refillStock() {
  const held = stock();
  const isFresh = held?.owner === owner() && Math.abs(Date.now() - held.filledAt) < FRESH_MS;
  if (isFresh && Object.keys(held.attempts).length <= USED_UP) return;
  if (outbox.all("puzzle ").length || outbox.all("lesson ").length) return;
  const stamp = owner();
  const response = await fetch("/puzzles/stock/");
  const { begun, ...latest } = await response.json();
  // Anything that was solved meanwhile would be missing from it.
  if (!response.ok || JSON.stringify(stock()) !== JSON.stringify(held)) return;
  const attempts = { [latest.puzzles[0].url]: begun };
  offlineCache.keep("stock", { ...latest, attempts, owner: stamp, filledAt: Date.now() });
}

/** Apart from the stock, which not every browser has. @param {string[]} passed */
export function notePassed(passed) {
  if (passed.length) offlineCache.keep("passed", passed);
}

/** @returns {string[]} */
export const knownPasses = () => [
  ...(stock()?.passed ?? []),
  ...(offlineCache.find("passed") ?? []),
];

/** @param {string} url @param {Progress} progress */
export function noteProgress(url, { standing, terms: _, ...attempt }) {
  const held = stock();
  if (!held) return;
  const isBegun = attempt.isScored || attempt.line.length;
  const attempts = isBegun ? { ...held.attempts, [url]: attempt } : held.attempts;
  offlineCache.keep("stock", { ...held, standing, attempts });
}

/**
 * The puzzle at this address, or else the first that has not been scored.
 * @param {string} path
 * @returns {PuzzleData | undefined}
 */
export function stockedPuzzle(path) {
  const held = stock();
  const puzzle =
    held?.puzzles.find(({ url }) => url === path) ??
    held?.puzzles.find(({ url }) => !held.attempts[url]?.isScored);
  if (!held || !puzzle) return;
  const attempt = held.attempts[puzzle.url] ?? UNTRIED;
  const terms = attempt.isScored
    ? gettext("You have had your rated try. Another changes nothing.")
    : gettext("Your first try is rated. With a hint, it scores half.");
  const progress = { ...attempt, standing: held.standing, terms };
  return { ...puzzle, nextUrl: "/puzzles/next/", progress };
}
