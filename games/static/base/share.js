// Sharing a result.

import { copyText } from "./clipboard.js";
import { toast } from "./dialog.js";
import { element } from "./dom.js";
import { gettext } from "./i18n.js";

/** By the device's own sheet, or else the clipboard, or else by hand. @param {string} text */
export async function share(text) {
  try {
    if (navigator.share) return await navigator.share({ text });
  } catch (error) {
    // The player has closed the sheet, or it is open already.
    if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
  }
  if (await copyText(text)) toast(gettext("Your result is copied, ready to paste."));
  else showToCopy(text); // a page on plain HTTP has neither
}

/** @param {string} text */
function showToCopy(text) {
  const title = gettext("Copy your result");
  const field = element(
    "textarea",
    { class: "field", rows: "7", readonly: "", "aria-label": title },
    text,
  );
  const close = element("button", { class: "button" }, gettext("Close"));
  const form = element(
    "form",
    { method: "dialog", class: "stack" },
    element("h2", {}, title),
    field,
    close,
  );
  const dialog = element("dialog", { class: "question", "aria-label": title }, form);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}
