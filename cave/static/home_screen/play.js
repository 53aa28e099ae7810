// The play page with no connection: for a game that this device knows, or one that begins here.

/** @import { Snapshot } from "../play/game-controller.js" */
import { find, setText } from "../base/dom.js";
import { returnToServer, serverIsBack } from "../base/offline.js";
import { openPlayerStore } from "../base/player-store.js";
import { rulesName } from "../board/words.js";
import { knownGame, newSoloGame } from "../play/known-games.js";
import { opponentOf } from "../play/names.js";
import { openDaysGame } from "../play/open-days-game.js";
import { openServerGame } from "../play/open-game.js";
import { openSoloGame } from "../play/open-solo-game.js";
import { optionsIn, showLastOptions } from "./options.js";

await openPlayerStore();
const isNew = location.pathname === "/offline/play/";
const known = isNew
  ? newSoloGame(optionsIn(new URLSearchParams(location.search)))
  : knownGame(location.pathname.split("/")[2]);

if (known) {
  history.replaceState(null, "", `/play/${known.game.id}/`);
  showLastOptions();
  setText(find(".game-facts"), rulesName(known.game.variant));
  showEmblem(known.game);
  const seatOnline = known.game.days_per_move ? openDaysGame : openServerGame;
  if (known.game.mode === "online")
    seatOnline(known, ({ link }) => link === "open" && returnToServer());
  else if (isNew) openSoloGame(known).begin();
  else openSoloGame(known);
} else {
  const message = /** @type {HTMLTemplateElement} */ (find("#unknown-game")).content;
  find("main").replaceChildren(message);
  document.body.classList.remove("play-page");
  serverIsBack().then(returnToServer);
}

/** @param {Snapshot} game */
function showEmblem(game) {
  if (!game.level || game.matched) return;
  /** @type {HTMLTemplateElement} */
  const emblem = find(`[data-emblem="${opponentOf(game).choice}"]`);
  emblem.replaceWith(emblem.content);
}
