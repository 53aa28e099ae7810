// The days that a player has lately solved, and their streak, as far as this device can tell.

/**
 * @typedef {Record<string, "on-time" | "late">} SolvedDays by dates like 2027-01-31
 *
 * @typedef {object} Recent
 * @property {SolvedDays} days
 * @property {number} streak the one that ends on the last of these days to be solved on time
 */

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {string} day @param {number} count */
export const addDays = (day, count) =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/** @param {SolvedDays} days */
const onTime = (days) =>
  Object.keys(days)
    .filter((day) => days[day] === "on-time")
    .sort();

/**
 * Add a day that the server may not have heard of. Adding it again changes nothing.
 * @param {Recent} recent
 * @param {string} day
 * @param {{ inStreak: boolean, inCalendar?: boolean }} attempt
 * @returns {Recent}
 */
export function withDay({ days, streak }, day, { inStreak, inCalendar }) {
  if (days[day] === "on-time" || !(inStreak || inCalendar)) return { days, streak };
  if (!inStreak) return { days: { ...days, [day]: "late" }, streak };
  const last = onTime(days).at(-1);
  let length = streak;
  if (!last || day > addDays(last, 1)) length = 1;
  else if (day > last || day === addDays(last, -streak)) length += 1;
  return { days: { ...days, [day]: "on-time" }, streak: length };
}

/** A streak lasts until a whole day has been missed. @param {Recent} recent @param {string} today */
export const streakOn = ({ days, streak }, today) =>
  (onTime(days).at(-1) ?? "") >= addDays(today, -1) ? streak : 0;
