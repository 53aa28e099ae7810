// Runs on every page.

import { bindDialogs, showToastFromLastPage, TOAST_MS } from "../base/dialog.js";
import { nameGame } from "../base/game-id.js";
import { restoreHandover } from "../base/identity.js";
import "../base/local-time.js";
import { onOutboxResponse, startOutboxSender } from "../base/outbox-sender.js";
import { bindPanels } from "../base/panels.js";
import { offlineCache, outbox } from "../base/player-store.js";
import { tellOtherTabs } from "../base/staleness.js";
import { remember } from "../base/storage.js";

// Neither a page from the device nor the answer to a form can be asked for again.
if (document.querySelector("html:not([data-offline], [data-posted]) [data-live]")) {
  const made = /** @type {Document} */ (document.cloneNode(true));
  import("./live-parts.js").then(
    ({ keepLive }) => keepLive(made),
    () => null,
  );
}

bindDialogs();
bindPanels();
restoreHandover();
showToastFromLastPage();

// In a game, a message lies over the status card, so it must not stay.
for (const flash of document.querySelectorAll(".play .flash")) {
  setTimeout(() => flash.remove(), TOAST_MS);
  for (const action of ["pointerup", "keydown"]) {
    addEventListener(action, () => flash.remove(), { once: true });
  }
}

// After the load, so that filling the device's cache never competes with the page.
addEventListener("load", () => {
  if (navigator.serviceWorker) import("../home_screen/prepare.js").catch(() => null);
});

addEventListener("submit", ({ target, submitter }) => {
  if (!(target instanceof HTMLFormElement)) return;
  if (target.elements.namedItem("game_id")) nameGame(target, submitter);
  // The page goes once the server has answered.
  if (target.method === "post") addEventListener("pagehide", tellOtherTabs, { once: true });
  // With no connection, the form has no other way to know what was chosen last.
  if (target.matches(".start, :has(> [data-as-last])")) {
    const { level, side, variant } = Object.fromEntries(new FormData(target));
    remember("start-options", { level: level ?? submitter?.getAttribute("value"), side, variant });
  }
  if (target.dataset.deletesGame) {
    for (const collection of [outbox, offlineCache])
      collection.discard(`game ${target.dataset.deletesGame}`);
  }
});

onOutboxResponse(async (response) => {
  // By the time the module has loaded, a game view may have moved to another game's address.
  const path = location.pathname;
  (await import("./outbox-toasts.js")).reportResponse(response, path);
});
startOutboxSender();
