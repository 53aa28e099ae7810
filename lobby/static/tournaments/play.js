// A tournament's game. When it ends, the page goes back to the standings.

import { toast } from "../base/dialog.js";
import { find, pageData } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { openPlayerStore } from "../base/player-store.js";
import { openServerGame } from "../play/open-game.js";

const RESULT_SHOWN_MS = 4000;

let wasOn = false;

await openPlayerStore();
openServerGame(pageData("welcome"), (controller) => {
  controller.adjustActions = (usual) =>
    controller.game.reason ? { review: true, standings: true } : usual;
  if (wasOn && controller.game.reason) returnSoon();
  wasOn = !controller.game.reason;
});

function returnSoon() {
  const shown = toast(gettext("Back to the standings in a moment…"));
  const timer = setTimeout(() => {
    shown.remove();
    // Not from under someone who is reporting their opponent.
    if (!document.querySelector("dialog[open]")) find("[data-action=standings]").click();
  }, RESULT_SHOWN_MS);
  addEventListener("pagehide", () => clearTimeout(timer));
}
