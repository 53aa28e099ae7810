// Opens a player's own computer or two-player game, with the computer ready to step in.

/** @import { KnownGame } from "./known-games.js" */
import { find } from "../base/dom.js";
import { isOfflinePage, returnToServer, serverIsBack } from "../base/offline.js";
import { isSavingData, mayDownloadComputer } from "../base/preferences.js";
import { recall } from "../base/storage.js";
import { Computer } from "../computer/computer.js";
import { noteVisit } from "./go-to-game.js";
import { afterGame, connect, openGame } from "./open-game.js";
import { followStanding } from "./solo-badge.js";
import { SoloController } from "./solo-controller.js";

/** The computer and the ending are fetched after this long, or at the first move if that is sooner. */
const SETTLED_MS = 3000;

const computer = new Computer();
/** @type {SoloController} */
let controller;
/** @type {(() => void) | undefined} */
let showStanding;
let hasAskedForComputer = false;
let isReturning = false;

/** @param {KnownGame} known */
export function openSoloGame(known) {
  const surroundings = { computer, movedOn, connect: isOfflinePage ? undefined : connect };
  openGame(
    (listener) => {
      controller = new SoloController(known, listener, surroundings);
      return controller;
    },
    ({ moves }) => {
      if (known.game.level) showStanding ??= followStanding(controller);
      showStanding?.();
      if (moves.length !== known.game.moves.length) fetchExtras();
    },
  );
  if (recall("moment", "sessionStorage") === known.game.id) afterGame(controller);
  if (isOfflinePage) returnWhenSaved();
  setTimeout(fetchExtras, SETTLED_MS);
  find(".when-saving-data").hidden = !isSavingData();
  find(".when-saving-data").addEventListener("change", fetchComputer);
  return controller;
}

/** While there is a link. With no service worker, there is no other copy. */
function fetchExtras() {
  import("./after-game.js").catch(() => null);
  fetchComputer();
}

function fetchComputer() {
  if (hasAskedForComputer || !mayDownloadComputer()) return;
  hasAskedForComputer = true;
  computer.load(controller.game.variant).catch(() => {
    // It is tried again when the device is asked for a move.
  });
}

/** @param {string} id */
function movedOn(id) {
  noteVisit(id);
  document.querySelector(".win-card")?.remove();
  history.replaceState(null, "", `/play/${id}/`);
  returnWhenSaved();
}

/** The server's own page has the names, the review and the lobby. */
async function returnWhenSaved() {
  if (isReturning) return;
  isReturning = true;
  await serverIsBack(() => controller.isSaved);
  returnToServer();
}
