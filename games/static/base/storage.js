// localStorage and sessionStorage. They can be switched off or full: the site then only forgets.

import { cookie } from "./cookies.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * Raise it with any change to a stored shape, and add a step to storage-migration.js.
 * The number in localStorage is the device's, IndexedDB included. Each tab has its own.
 */
const STORAGE_VERSION = 3;
const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);

/** The stamp of whom the page was made for, if asked as it loads. An error page is for anyone. */
export function stampOfPage() {
  const root = document.documentElement;
  return root.hasAttribute("data-offline") ? cookie("identity") : root.dataset.identity;
}

/** Of a stamp, or of a key that begins with one. @param {string} text */
export const isPupils = (text) => text.startsWith("pupil-");
const stamp = stampOfPage() ?? cookie("identity");
export const IS_PUPIL = isPupils(stamp);
/** A pupil's keys begin with it, so that they share nothing with the tablet's other users. */
export const PREFIX = IS_PUPIL ? `${stamp} ` : "";
/** Whether a key is that of a pupil who is not signed in. @param {string} key */
export const isLeftBehind = (key) => isPupils(key) && !key.startsWith(`${cookie("identity")} `);

const OF_THE_DEVICE = ["storage-version", "identity", "preferences", "shield"];
/** @param {string} key */
const stored = (key) => (OF_THE_DEVICE.includes(key) ? key : PREFIX + key);

/** @param {Area} area */
export const markCurrent = (area) => remember("storage-version", STORAGE_VERSION, area);

/** Whether an earlier release may have left something here. @param {Area} area */
export const isBehind = (area) =>
  storedKeys(area).length > 0 && recall("storage-version", area) < STORAGE_VERSION;

// Before anything else is stored, or a new visitor and a new tab would look like old ones.
for (const area of AREAS) {
  if (!storedKeys(area).length) markCurrent(area);
  for (const key of storedKeys(area).filter(isLeftBehind)) window[area].removeItem(key);
}

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} null if nothing is stored
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(stored(key)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 * @param {Area} [area]
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(stored(key));
    else window[area].setItem(stored(key), JSON.stringify(value));
  } catch {
    // See the note at the top.
  }
}

/** When another tab changes it. @param {string} key @param {() => unknown} listener */
export function onChangeOf(key, listener) {
  addEventListener("storage", (event) => event.key === stored(key) && listener());
}

/** @param {Area} area */
export function storedKeys(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}

/**
 * A choice that each tab makes for itself. A new tab starts with the latest from any.
 * @param {string} key
 */
export function recallChoice(key) {
  const choice = recall(key, "sessionStorage") ?? recall(key);
  remember(key, choice, "sessionStorage");
  return choice;
}

/** @param {string} key @param {unknown} choice */
export function rememberChoice(key, choice) {
  remember(key, choice, "sessionStorage");
  remember(key, choice);
}

/**
 * Call a function now, and whenever Back or Forward brings this page out of the browser's cache.
 * The pages shown meanwhile may have changed what is stored.
 * @param {() => void} read
 */
export function onEachShowing(read) {
  read();
  addEventListener("pageshow", ({ persisted }) => persisted && read());
}

/** Whether a page that is being shown may be an old copy. @param {PageTransitionEvent} [showing] */
export function isAfterBack(showing) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return showing?.persisted || load?.type === "back_forward";
}
