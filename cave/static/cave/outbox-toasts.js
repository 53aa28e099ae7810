// Tells the player what became of the outbox.

/** @import { OutboxResponse } from "../base/outbox-sender.js" */
import { toast, toastOnNextPage } from "../base/dialog.js";
import { gettext } from "../base/i18n.js";
import { cacheReport } from "../play/cached-report.js";

/** The entries whose wait has been explained. @type {Set<string>} */
const explained = new Set();
/** Several games arrive in a row, and one message does for all. @type {HTMLElement | undefined} */
let told;

/** @param {OutboxResponse} response @param {string} path the page's, when the answer came */
export function reportResponse({ name, entry, answer, isStillKept }, path) {
  if ("refused" in answer) {
    if (explained.has(name)) return;
    explained.add(name);
    const news = isStillKept
      ? gettext("What you played is kept on this device for now.")
      : gettext("Something that you played could not be saved.");
    toast([news, answer.message].join(" "));
    return;
  }
  if (answer.solo) cacheReport(answer.solo);
  const isThisGame = entry.json?.id && path.startsWith(`/play/${entry.json.id}/`);
  const hasGameView = Boolean(document.querySelector(".play"));
  // An entry that is not named by its id was never shown under it, so it may arrive under any.
  const isSecondLine = name === `game ${entry.json?.id}` && entry.json.id !== answer.game.id;
  const news = isSecondLine
    ? gettext("That game also went on elsewhere, so your history now has both.")
    : gettext("What you played offline is now saved.");
  const isNews = isSecondLine || !isUnplayed(entry.json);
  if (isNews && isThisGame && (isSecondLine || !hasGameView)) toastOnNextPage(news);
  // This page was made before the server had the game. A game view updates itself.
  if (isThisGame && !hasGameView) location.reload();
  const isOnShow = told?.isConnected && !isSecondLine;
  if (isNews && entry.isLate && !hasGameView && !isOnShow) told = toast(news);
}

/** A game that was only opened goes up too, so that its address works. @param {any} sent */
function isUnplayed(sent) {
  if (!sent?.key || sent.start || sent.resigned || sent.undone.length) return false;
  return sent.moves.length <= Number(sent.computer_side === "x");
}
