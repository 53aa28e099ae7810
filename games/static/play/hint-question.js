// The question before a hint that has a price.

/** @import { GameController } from "./game-controller.js" */
import { ask } from "../base/dialog.js";
import { gettext } from "../base/i18n.js";

/**
 * A hint here would cost something in another game, or in a puzzle.
 * @param {GameController} controller
 * @param {{ warnings: string[], token: string }} question
 */
export async function confirmHint(controller, { warnings, token }) {
  if (document.querySelector("dialog:modal")) return; // Hint was pressed twice
  if (await ask(warnings.join(" "), gettext("Use help"), () => !controller.game.reason)) {
    controller.request({ type: "hint", agreed: token });
  }
}
