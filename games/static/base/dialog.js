// Dialogs, confirmations and toasts.

import { element, find } from "./dom.js";
import { gettext } from "./i18n.js";
import { recall, remember } from "./storage.js";

export const TOAST_MS = 6000;

/** @type {Map<HTMLDialogElement, () => boolean>} */
const openQuestions = new Map();

/**
 * Show a short message that goes away by itself.
 * @param {string} text
 * @returns {HTMLElement} remove it if it stops being true
 */
export function toast(text) {
  const shown = element("p", { class: "toast" }, text);
  keepToastsInFront();
  find("#toasts").replaceChildren(shown);
  setTimeout(() => shown.remove(), TOAST_MS);
  return shown;
}

/** For a page that is about to be replaced. @param {string} text */
export const toastOnNextPage = (text) => remember("toast", text, "sessionStorage");

export function showToastFromLastPage() {
  const text = recall("toast", "sessionStorage");
  remember("toast", null, "sessionStorage");
  if (text) toast(text);
}

/** Outside an open dialog, a toast would be dimmed behind it and hidden from screen readers. */
function keepToastsInFront() {
  const toasts = find("#toasts");
  const front = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (toasts.parentNode !== front) front.append(toasts);
}

/**
 * Ask before doing what cannot be undone.
 * @param {string} question
 * @param {string} verb the label of the button that goes ahead
 * @param {() => boolean} applies whether there is still anything to ask
 * @returns {Promise<boolean>}
 */
export function ask(question, verb, applies) {
  const dialog = element(
    "dialog",
    { class: "question", "aria-label": question },
    element(
      "form",
      { method: "dialog", class: "stack" },
      element("h2", {}, question),
      element(
        "div",
        { class: "row even" },
        element("button", { class: "button", value: "" }, gettext("Cancel")),
        element("button", { class: "button primary", value: "yes" }, verb),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  openQuestions.set(dialog, applies);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      openQuestions.delete(dialog);
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** Answer no to each question that the page's latest state has overtaken. */
export function withdrawStaleQuestions() {
  for (const [dialog, applies] of openQuestions) if (!applies()) dialog.close();
}

/** Make each button with `data-opens="id"` open that dialog, and a click outside close it. */
export function bindDialogs() {
  document.addEventListener("close", keepToastsInFront, { capture: true });
  document.addEventListener("click", ({ target, clientX, clientY }) => {
    if (target instanceof HTMLDialogElement) {
      const { left, right, top, bottom } = target.getBoundingClientRect();
      if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
    } else if (target instanceof Element) {
      const id = target.closest("[data-opens]")?.getAttribute("data-opens");
      if (id) /** @type {HTMLDialogElement} */ (find(`#${id}`)).showModal();
    }
  });
}
