// Notation and figures are details. Reviews, insights and puzzles show them only if asked to.

import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { preferences, setPreference } from "../base/preferences.js";
import { onEachShowing } from "../base/storage.js";

/** @param {() => void} [onChange] called once the page has changed over */
export function bindDetails(onChange) {
  const [page, button] = [find("main"), find(".details-button")];
  let isShown = preferences.details;
  function show() {
    const { details } = preferences;
    for (const name of ["shows-details", "shows-notation"]) page.classList.toggle(name, details);
    setText(button, details ? gettext("Hide details") : gettext("Show details"));
    if (details === isShown) return;
    isShown = details;
    onChange?.();
  }
  button.addEventListener("click", () => {
    setPreference("details", !isShown);
    show();
  });
  onEachShowing(show);
  button.hidden = false;
}
