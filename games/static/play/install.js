// The offer to put the site on the home screen. It is made once, after a finished game.

import { find } from "../base/dom.js";
import { letSettle } from "../base/settling.js";
import { recall, remember } from "../base/storage.js";

const KEY = "offered-install";
/** There the player has to do it by hand. An iPad calls itself a Mac. */
const isInBrowserOnIos =
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) &&
  navigator.maxTouchPoints > 0 &&
  !navigator.standalone;

/** @type {InstallPrompt | null} */
let prompt = null;
let isDue = false;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  prompt = event;
  if (isDue) offerToInstall();
});

export function offerToInstall() {
  isDue = true;
  askToKeepStorage();
  if (recall(KEY) || !(prompt || isInBrowserOnIos)) return;
  remember(KEY, true);
  if (!recall(KEY)) return; // it would be made after every game
  const offer = find(".install");
  offer.hidden = false;
  for (const button of offer.querySelectorAll("button")) letSettle(button);
  offer.addEventListener("click", answer);
}

/** @param {MouseEvent} tap */
function answer({ target }) {
  if (!(target instanceof HTMLButtonElement)) return;
  find(".install").hidden = true;
  if (!target.hasAttribute("data-install")) return;
  const steps = /** @type {HTMLDialogElement} */ (find("#install-steps"));
  if (prompt) prompt.prompt();
  else steps.showModal();
}

/** Or the browser may clear what has not been sent. Once, because Firefox asks the player. */
function askToKeepStorage() {
  if (recall("asked-to-persist")) return;
  remember("asked-to-persist", true);
  navigator.storage?.persist?.().catch(() => null);
}
