// The player's own day, and how long it has left.

import { language } from "../base/i18n.js";
import { isAfterBack } from "../base/storage.js";
import { dayHere, madeAt } from "./time-zone.js";

const MINUTE_MS = 60_000;
/** As in `games/training/puzzles/days.py`. */
const GRACE_MS = 60 * MINUTE_MS;
const MOST_MINUTES_SHOWN = 90;

/** The server's clock decides the day. A copy from Back is too old to tell it. */
const lag = madeAt && !isAfterBack() ? Date.parse(madeAt) - Date.now() : 0;
const now = () => Date.now() + lag;

export const today = () => dayHere(now());

/** Whether a day's puzzle can still add to a streak. @param {string} day */
export const stillCounts = (day) => day >= dayHere(now() - GRACE_MS);

/** Like "in 6 hours". @param {string} day one that has yet to begin */
export function whenItBegins(day) {
  const minutes = Math.ceil((Date.parse(`${day}T00:00`) - now()) / MINUTE_MS);
  const words = new Intl.RelativeTimeFormat(`${language}-u-nu-latn`);
  return minutes > MOST_MINUTES_SHOWN
    ? words.format(Math.round(minutes / 60), "hour")
    : words.format(minutes, "minute");
}

/**
 * As each minute begins, and when a page whose timers may have slept is shown again.
 * @param {() => void} listener
 */
export function onEachMinute(listener) {
  const wait = () =>
    setTimeout(
      () => {
        wait();
        listener();
      },
      MINUTE_MS - (now() % MINUTE_MS),
    );
  wait();
  document.addEventListener("visibilitychange", listener);
}
