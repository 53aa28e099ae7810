// Autoplay of a finished game.

import { setAttribute } from "../base/dom.js";

const STEP_MS = 900;

/** The button that steps through a finished game by itself. */
export class Autoplay {
  #timer = 0;

  /**
   * @param {HTMLElement} button
   * @param {() => boolean} step shows the next move, and says whether there are more
   */
  constructor(button, step) {
    this.button = button;
    button.addEventListener("click", () => {
      if (this.#timer) return this.stop();
      const advance = () => step() || this.stop();
      this.#timer = setInterval(advance, STEP_MS);
      setAttribute(button, "aria-pressed", "true");
      advance();
    });
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    setAttribute(this.button, "aria-pressed", "false");
  }
}
