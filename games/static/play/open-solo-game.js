// Opens a player's own computer or two-player game, with the computer ready to step in.

/** @import { NamesDialog } from "./names-dialog.js" */
/** @import { KnownGame } from "./known-games.js" */
/** @import { OutboxResponse } from "../base/outbox-sender.js" */
import { toast, toastOnNextPage } from "../base/dialog.js";
import { find } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { isOfflinePage, returnToServer, serverIsBack } from "../base/offline.js";
import { onOutboxResponse } from "../base/outbox-sender.js";
import { isSavingData, mayDownloadComputer } from "../base/preferences.js";
import { Computer } from "../computer/computer.js";
import { noteVisit } from "./go-to-game.js";
import { connect, openGame } from "./open-game.js";
import { followStanding } from "./solo-badge.js";
import { SoloController } from "./solo-controller.js";
import { onReport } from "./solo-report.js";
// For next-step.js, since the link may be gone by the end of the game.
import "./share-result.js";
import "./turning-point.js";

/** The computer is fetched after this long, or at the first move if that is sooner. */
const SETTLED_MS = 3000;

const computer = new Computer();
/** @type {SoloController} */
let controller;
/** @type {(() => void) | undefined} */
let showStanding;
/** @type {NamesDialog | undefined} */
let names;
let hasAskedForComputer = false;
let isReturning = false;

/** @param {KnownGame} known */
export function openSoloGame(known) {
  const surroundings = { computer, movedOn, connect: isOfflinePage ? undefined : connect };
  openGame(
    (listener) => {
      /** @param {string} text */
      const notice = (text) => names?.showRefusal(text) || listener.notice(text);
      controller = new SoloController(known, { ...listener, notice }, surroundings);
      if (known.game.level) showStanding = followStanding(controller);
      else offerNames();
      onReport(listener.changed);
      return controller;
    },
    ({ moves }) => {
      showStanding?.();
      names?.render();
      if (moves.length !== known.game.moves.length) fetchComputer();
    },
  );
  if (isOfflinePage) returnWhenSaved();
  onOutboxResponse(reportDroppedName);
  setTimeout(fetchComputer, SETTLED_MS);
  find(".when-saving-data").hidden = !isSavingData();
  find(".when-saving-data").addEventListener("change", fetchComputer);
  return controller;
}

async function offerNames() {
  const module = await import("./names-dialog.js").catch(() => null);
  names = module ? new module.NamesDialog(controller) : undefined;
  names?.render();
}

/** Only the server has the word filter. @param {OutboxResponse} response */
function reportDroppedName({ entry, answer: { game } }) {
  const sent = Object.entries(entry.json?.names ?? {});
  if (!game || !sent.some(([side, name]) => name && game[side].stand_in)) return;
  const show = isReturning ? toastOnNextPage : toast;
  show(gettext("The game is saved, but without a name that is not allowed here."));
}

/** While there is a link. With no service worker, there is no other copy. */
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
