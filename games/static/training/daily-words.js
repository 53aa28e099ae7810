// What is said of a solved daily puzzle: to its solver, and in the result that they send.

/** @import { Progress, PuzzleData } from "./puzzle.js" */
import { gettext, ngettext } from "../base/i18n.js";

const MOST_SQUARES = 9;

/** @param {Progress} progress */
export function headline({ misses, inCalendar }) {
  if (!misses) return gettext("Solved!");
  if (!inCalendar) return gettext("Solved with the solution");
  const ordinals = [
    gettext("Solved on the first try"),
    gettext("Solved on the second try"),
    gettext("Solved on the third try"),
  ];
  const number = misses.length + 1;
  return ordinals[misses.length] ?? gettext("Solved on try %(number)s", { number });
}

/** @param {Progress} progress */
export function dailyEarnings({ hints, inStreak, standing: { streak } }) {
  const help = hints?.length
    ? ngettext("You took %(count)s hint.", "You took %(count)s hints.", hints.length)
    : "";
  const length = streak
    ? ngettext("Your streak is %(count)s day.", "Your streak is %(count)s days.", streak)
    : "";
  const worth = inStreak ? length : gettext("This one does not count for your streak.");
  return `${help} ${worth}`.trim();
}

/**
 * It names no move, and says nothing of where a wrong one or a hint came.
 * @param {PuzzleData} puzzle @param {Progress} progress @param {string} origin
 */
export function resultToSend({ number, url }, progress, origin) {
  const { misses, hints, inCalendar, inStreak, recent } = progress;
  const streak = recent && progress.standing.streak;
  const title = number
    ? gettext("Ultimate Tic-Tac-Toe, daily puzzle %(number)s", { number })
    : gettext("Ultimate Tic-Tac-Toe");
  const squares =
    misses && inCalendar && `${"🟨".repeat(Math.min(misses.length, MOST_SQUARES))}🟩 `;
  const figures = [
    hints && gettext("Hints: %(hints)s", { hints: hints.length }),
    inStreak && streak && gettext("Streak: %(streak)s", { streak }),
    inCalendar && !inStreak && gettext("After its day"),
  ];
  const lines = [title, (squares || "") + headline(progress), figures.filter(Boolean).join(" · ")];
  return [...lines, origin + url].filter(Boolean).join("\n");
}
