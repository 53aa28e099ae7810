// A card's QR code leads here with the code after the "#". The tablet must not keep it.

import { find } from "../base/dom.js";

/** @type {HTMLInputElement} */
const field = find("#card");

// It waits for a tap, or a stranger's link could sign a child in to the stranger's class.
function takeCode() {
  const code = location.hash.slice(1);
  if (!/^[\w-]{12,}$/.test(code)) return;
  field.value = code;
  history.replaceState(null, "", location.pathname);
  find("main .primary").focus();
}

takeCode();
addEventListener("hashchange", takeCode);
addEventListener("pagehide", () => {
  field.value = "";
});
