// A tournament's game. When it ends, the page goes back to the standings.

import { find, pageData, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { openPlayerStore } from "../base/player-store.js";
import { addStatusNote, link } from "../lobby/beside-game.js";
import { openServerGame } from "../play/open-game.js";

const RESULT_SHOWN_MS = 4000;

const welcome = pageData("welcome");
const note = addStatusNote();
let wasOn = false;

link.on("state", ({ live_games: games }) => {
  if (games.find(({ id }) => id === welcome.game.id)?.tournament_is_over) {
    setText(note, gettext("Tournament over: this game no longer counts."));
  }
});

await openPlayerStore();
openServerGame(welcome, (controller) => {
  controller.adjustActions = (usual) =>
    controller.game.reason ? { review: true, standings: true } : usual;
  if (wasOn && controller.game.reason) returnSoon();
  wasOn = !controller.game.reason;
});

function returnSoon() {
  setText(note, gettext("Back to the standings in a moment…"));
  const timer = setTimeout(() => {
    setText(note, "");
    // Not from under someone who is reporting their opponent.
    if (!document.querySelector("dialog[open]")) find("[data-action=standings]").click();
  }, RESULT_SHOWN_MS);
  addEventListener("pagehide", () => {
    clearTimeout(timer);
    setText(note, "");
  });
}
