// The player's settings on this device, and their checkboxes.

import { onEachShowing, recall, remember } from "./storage.js";

/** This device's settings. */
export const preferences = {
  sound: true,
  confirmMoves: false,
  downloadComputer: false,
  cellNumbers: false,
};
onEachShowing(() => Object.assign(preferences, recall("preferences")));

/** Whether the computer's nets, which are large, may be fetched. */
export function mayDownloadComputer() {
  return !isSavingData() || preferences.downloadComputer;
}

export function isSavingData() {
  return Boolean(navigator.connection?.saveData) || "saveData" in document.documentElement.dataset;
}

/** Make each checkbox with `data-preference` show and change its setting, in every tab alike. */
export function bindPreferences() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const boxes = document.querySelectorAll("[data-preference]");
  /** @param {HTMLInputElement} box */
  const nameOf = (box) => /** @type {keyof typeof preferences} */ (box.dataset.preference);
  function show() {
    Object.assign(preferences, recall("preferences"));
    for (const box of boxes) box.checked = preferences[nameOf(box)];
    document.body.classList.toggle("cell-numbers", preferences.cellNumbers);
  }
  for (const box of boxes) {
    box.addEventListener("change", () => {
      preferences[nameOf(box)] = box.checked;
      remember("preferences", preferences);
      show();
    });
  }
  onEachShowing(show);
  addEventListener("storage", show);
}
