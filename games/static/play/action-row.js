// The row of buttons under the status card.

/** @import { GameController } from "./game-controller.js" */
import { ask, withdrawStaleQuestions } from "../base/dialog.js";
import { setAttribute } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { isOfflinePage } from "../base/offline.js";
import { SETTLE_MS } from "../base/settling.js";
import { meaningOf, offeredActions, requestFor } from "./actions.js";
import { ownSide, turnOf } from "./game-controller.js";
import { Slots } from "./slots.js";

export class ActionRow {
  #row;
  #controller;
  #slots = new Slots();
  #timer = 0;

  /**
   * @param {HTMLElement} row
   * @param {GameController} controller
   */
  constructor(row, controller) {
    this.#row = row;
    this.#controller = controller;
    row.addEventListener("click", async (event) => {
      const button = event.target instanceof Element && event.target.closest("[data-action]");
      if (!button) return;
      if (button.hasAttribute("aria-disabled")) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
      const action = button.getAttribute("data-action") ?? "";
      const request = requestFor(action, controller);
      const question =
        controller.questionBefore?.(action) ?? (action === "resign" && resigning(controller));
      const isOffered = () => !button.hasAttribute("hidden");
      if (request && (!question || (await ask(...question, isOffered))))
        controller.request(request);
    });
  }

  render() {
    const [row, controller] = [this.#row, this.#controller];
    const usual = offeredActions(controller);
    const offered = controller.adjustActions?.(usual) ?? usual;
    const shown = Object.keys(offered);
    const settled = this.#slots.settled(shown.map((action) => meaningOf(action, controller)));
    const hadFocus = row.contains(document.activeElement);
    for (const button of row.querySelectorAll("[data-action]")) {
      const action = button.getAttribute("data-action") ?? "";
      const usable = offered[action] && settled[shown.indexOf(action)] && this.#canSend(action);
      setAttribute(button, "hidden", action in offered ? null : "");
      // Not `disabled`, which would throw the keyboard off the button.
      setAttribute(button, "aria-disabled", usable ? null : "true");
      if (action === "follow") setAttribute(button, "href", `/play/${controller.game.rematch}/`);
    }
    withdrawStaleQuestions();
    if (hadFocus && !row.querySelector(":focus:not([hidden])")) {
      /** @type {HTMLElement | null} */ (row.querySelector(":scope > :not([hidden])"))?.focus();
    }
    clearTimeout(this.#timer);
    if (settled.includes(false)) this.#timer = setTimeout(() => this.render(), SETTLE_MS / 6);
  }

  /** @param {string} action */
  #canSend(action) {
    const { link, requests } = this.#controller;
    const request = requestFor(action, this.#controller);
    if (!request) return action !== "review" || (link !== "offline" && !isOfflinePage);
    // A hint can be slow, and changes nothing that another request depends on.
    const isAhead = requests.some(({ type }) => type !== "hint" || request.type === "hint");
    return !isAhead && link !== "down" && link !== "refused";
  }
}

/** @param {GameController} controller @returns {[question: string, verb: string]} */
function resigning(controller) {
  const question = ownSide(controller)
    ? gettext("Resign this game?")
    : gettext("Resign for %(side)s?", { side: turnOf(controller).toUpperCase() });
  return [question, gettext("Yes, resign")];
}
