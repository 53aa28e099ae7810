// The player's settings on this device, and their checkboxes.

import { onEachShowing, recall, remember } from "./storage.js";

/** This device's settings. */
export const preferences = {
  sound: true,
  confirmMoves: false,
  downloadComputer: false,
  cellNumbers: false,
  guidance: true,
  details: false,
  lightTheme: false, // cave/theme.js applies it
};
onEachShowing(() => Object.assign(preferences, recall("preferences")));

/** Whether the computer's nets, which are large, may be fetched. */
export function mayDownloadComputer() {
  return !isSavingData() || preferences.downloadComputer;
}

export function isSavingData() {
  return Boolean(navigator.connection?.saveData) || "saveData" in document.documentElement.dataset;
}

/** @param {keyof typeof preferences} name @param {boolean} value */
export function setPreference(name, value) {
  preferences[name] = value;
  remember("preferences", preferences);
  show();
}

/** Make each checkbox with `data-preference` show and change its setting, in every tab alike. */
export function bindPreferences() {
  for (const [name, box] of checkboxes()) {
    box.addEventListener("change", () => setPreference(name, box.checked));
  }
  onEachShowing(show);
  addEventListener("storage", show);
}

function show() {
  Object.assign(preferences, recall("preferences"));
  for (const [name, box] of checkboxes()) box.checked = preferences[name];
  document.body.classList.toggle("cell-numbers", preferences.cellNumbers);
}

/** @returns {[keyof typeof preferences, HTMLInputElement][]} */
function checkboxes() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const boxes = document.querySelectorAll("[data-preference]");
  return [...boxes].map((box) => [
    /** @type {keyof typeof preferences} */ (box.dataset.preference),
    box,
  ]);
}
