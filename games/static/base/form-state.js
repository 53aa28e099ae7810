// The state of a page's fields, saved for when the page is loaded again.

import { onEachShowing, recall, remember } from "./storage.js";

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Field
 * @typedef {{ fields: Record<string, string | boolean>, dialog?: string }} Typed
 */

const NEVER_KEPT = "[type=password], [type=hidden], [type=file], [data-secret]";

/**
 * Make a field's text last as long as the tab.
 * @param {Field} field
 * @param {string} key
 */
export function keepForTab(field, key) {
  const save = () => remember(key, field.value || null, "sessionStorage");
  field.addEventListener("input", save);
  addEventListener("pagehide", save);
  onEachShowing(() => {
    field.value = recall(key, "sessionStorage") ?? "";
  });
}

/**
 * The page's changed fields, and its open dialog.
 * @param {{ evenDefaults: boolean }} options a refused form has what was typed as its defaults
 * @returns {Typed}
 */
export function readTyped({ evenDefaults }) {
  /** @type {Typed["fields"]} */
  const fields = {};
  for (const [key, field] of keyedFields()) {
    const [now, given] = isChoice(field)
      ? [field.checked, field.defaultChecked]
      : [field.value, field.defaultValue];
    if (evenDefaults || now !== given) fields[key] = now;
  }
  return { fields, dialog: document.querySelector("dialog[open]")?.id };
}

/** @param {Typed} typed */
export function restoreTyped({ fields, dialog }) {
  for (const [key, field] of keyedFields()) {
    if (!(key in fields)) continue;
    if (isChoice(field)) field.checked = Boolean(fields[key]);
    else field.value = String(fields[key]);
  }
  // The other dialogs are filled in by scripts as they open.
  if (dialog && document.querySelector(`[data-opens="${dialog}"]`)) {
    /** @type {HTMLDialogElement} */ (document.getElementById(dialog)).showModal();
  }
}

/** @returns {[string, Field][]} */
function keyedFields() {
  /** @type {NodeListOf<Field>} */
  const fields = document.querySelectorAll(`:is(input, textarea)[name]:not(${NEVER_KEPT})`);
  return [...fields].map((field) => [
    isChoice(field) ? `${field.name}=${field.value}` : field.name,
    field,
  ]);
}

/** @param {Field} field @returns {field is HTMLInputElement & { type: "radio" | "checkbox" }} */
function isChoice(field) {
  return field.type === "radio" || field.type === "checkbox";
}
