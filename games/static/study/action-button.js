// A button that stays in its place and shows one action after another.

import { setText } from "../base/dom.js";
import { letSettle, SETTLE_MS, setDisabled } from "../base/settling.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => void} [run] without it, the button is shown but cannot be used
 * @property {boolean} [isPrimary]
 * @property {boolean} [repeats] it is meant to be tapped in quick succession
 */

export class ActionButton {
  #button;
  /** @type {Action | undefined} */
  #action;
  /** The job that the button has, or had before it was hidden. */
  #job = "";
  #hiddenAt = -Infinity;

  /** @param {Element} button */
  constructor(button) {
    this.#button = button;
    button.addEventListener("click", () => this.#action?.run?.());
  }

  /**
   * @param {Action | undefined} action nothing hides the button
   * @param {string} [job] for a label that can stand for different things
   */
  render(action, job = action?.label ?? "") {
    const button = this.#button;
    if (this.#action) this.#hiddenAt = performance.now();
    this.#action = action;
    if (action && job !== this.#job) {
      this.#job = job;
      if (performance.now() - this.#hiddenAt < SETTLE_MS) letSettle(button);
    }
    setText(button, action?.label ?? "");
    button.toggleAttribute("hidden", !action);
    button.toggleAttribute("data-repeats", Boolean(action?.repeats));
    button.classList.toggle("primary", Boolean(action?.isPrimary));
    setDisabled(button, !action?.run);
  }
}
