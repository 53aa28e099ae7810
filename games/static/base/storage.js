// localStorage and sessionStorage. They can be switched off or full: the site then only forgets.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} null if nothing is stored
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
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
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
  } catch {
    // See the note at the top.
  }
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

/** Whether a page that is being shown may be an old copy. @param {PageTransitionEvent} showing */
export function isAfterBack({ persisted }) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return persisted || load?.type === "back_forward";
}
