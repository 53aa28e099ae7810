// The stock: a cache of puzzles and of the player's progress, for use with no connection.

/** @import { Progress, PuzzleData, Standing } from "./puzzle.js" */
/** @import { Recent } from "./recent-days.js" */
import { gettext } from "../base/i18n.js";
import { offlineCache, outbox, owner } from "../base/player-store.js";
import { streakOn, withDay } from "./recent-days.js";

/**
 * @typedef {Omit<Progress, "standing" | "recent" | "terms">} Attempt
 * @typedef {Omit<PuzzleData, "progress" | "nextUrl"> & { attempt?: Attempt }} Stocked
 *   a daily one has the `attempt` that the server knew of
 *
 * @typedef {object} Stock
 * @property {string} owner the stamp that it was chosen for
 * @property {number} filledAt
 * @property {string[]} passed
 * @property {Standing} standing
 * @property {Recent} [recent]
 * @property {Stocked[]} puzzles
 * @property {Stocked[]} [dailies]
 * @property {Record<string, Attempt>} attempts by a puzzle's address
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
  misses: [],
  hints: [],
};

/** @returns {Stock | undefined} */
const stock = () => offlineCache.find("stock");

export async function refillStock() {
  const held = stock();
  const isFresh =
    held?.recent && held.owner === owner() && Math.abs(Date.now() - held.filledAt) < FRESH_MS;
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
export function noteProgress(url, { standing, recent, terms: _, ...attempt }) {
  const held = stock();
  if (!held) return;
  const isBegun = attempt.isScored || attempt.line.length || attempt.hints?.length;
  const attempts = isBegun ? { ...held.attempts, [url]: attempt } : held.attempts;
  // A step that is waiting has only what the server said before it.
  const told = attempt.isWaiting ? {} : { standing, recent: recent ?? held.recent };
  offlineCache.keep("stock", { ...held, ...told, attempts });
}

/** @param {string} url */
export const notedAttempt = (url) => stock()?.attempts[url];

/**
 * With the week and the streak as this device knows them, for when the server cannot say.
 * @param {PuzzleData} puzzle
 * @param {Progress} progress
 * @param {string} today
 * @returns {Progress}
 */
export function withDaysSolvedHere({ url }, progress, today) {
  let recent = progress.recent ?? stock()?.recent;
  if (!recent) return progress;
  const attempts = { ...stock()?.attempts, [url]: progress };
  for (const address of Object.keys(attempts).sort()) {
    const day = dayAskedFor(address, today);
    if (day) recent = withDay(recent, day, attempts[address]);
  }
  const standing = { ...progress.standing, streak: streakOn(recent, today) };
  return { ...progress, recent, standing };
}

/**
 * The puzzle that the server would give at this address. Any rated one stands in for another.
 * @param {string} path
 * @param {string} today
 * @returns {(PuzzleData & Stocked) | undefined}
 */
export function stockedPuzzle(path, today) {
  const held = stock();
  if (!held) return;
  /** @param {Stocked} one @returns {Attempt} */
  const attemptAt = (one) => held.attempts[one.url] ?? one.attempt ?? UNTRIED;
  const day = dayAskedFor(path, today);
  const daily = held.dailies?.find((one) => one.day === (day ?? today));
  const isDue = daily && path === "/puzzles/" && !isFinished(attemptAt(daily));
  const rated =
    held.puzzles.find(({ url }) => url === path) ??
    held.puzzles.find((one) => !attemptAt(one).isScored);
  const puzzle = day || isDue ? daily : rated;
  if (!puzzle || (puzzle.day && puzzle.day > today && attemptAt(puzzle) === UNTRIED)) return;
  const attempt = attemptAt(puzzle);
  const progress = { ...attempt, standing: held.standing, terms: termsOf(puzzle, attempt, today) };
  return { ...puzzle, nextUrl: "/puzzles/next/", progress };
}

/** @param {string} path @param {string} today */
export const dayAskedFor = (path, today) =>
  path === "/puzzles/daily/" ? today : path.match(/\d{4}-\d\d-\d\d/)?.[0];

/** @param {Attempt} attempt */
const isFinished = ({ isSolved, isRevealed }) => isSolved || isRevealed;

/** @param {Stocked} puzzle @param {Attempt} attempt @param {string} today */
function termsOf({ day }, attempt, today) {
  if (!day) {
    return attempt.isScored
      ? gettext("You have had your rated try. Another changes nothing.")
      : gettext("Your first try is rated. With a hint, it scores half.");
  }
  if (day !== today || isFinished(attempt)) return "";
  return gettext(
    "Solve it without seeing the solution to add to your streak. A new one comes at midnight.",
  );
}
