// Puts on the device all that it needs to do without the server.

import { flushOutbox } from "../base/outbox-sender.js";
import { askToKeepStorage } from "../base/persistence.js";
import { openPlayerStore } from "../base/player-store.js";
import { mayDownloadComputer } from "../base/preferences.js";
import { registerWorker } from "../base/register-worker.js";

const { serviceWorker } = navigator;

async function prepare() {
  const { active } = await serviceWorker.ready;
  if (mayDownloadComputer()) active?.postMessage("fetch-weights");
  await openPlayerStore();
  await flushOutbox();
  await (await import("../play/cached-report.js")).refreshReport();
  const { refillStock } = await import("../training/stock.js");
  await refillStock().catch(() => {
    // With no link, the stock stays as it is.
  });
}

registerWorker().catch(() => {
  // Private windows may refuse. Only opening pages offline is lost.
});
serviceWorker.addEventListener("controllerchange", prepare);
addEventListener("online", prepare);
addEventListener("appinstalled", () => askToKeepStorage("install"));
// Either can also be done in the browser's own menus, with no page open.
if (matchMedia("(display-mode: standalone)").matches) askToKeepStorage("install");
if ("Notification" in window && Notification.permission === "granted") {
  askToKeepStorage("notifications");
  import("../alerts/shown.js").catch(() => null);
}
// Whoever had turns waiting has signed out.
if (document.querySelector("html[data-identity]:not(:has([data-turn-count]))")) {
  navigator.setAppBadge?.(0).catch(() => null);
}
document.querySelector(".when-saving-data")?.addEventListener("change", prepare);
prepare();
