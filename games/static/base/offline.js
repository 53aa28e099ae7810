// The offline badge, and the return to the server's page once it answers.

import { find, setHidden } from "./dom.js";
import { loadAgain } from "./identity.js";
import { flushOutbox } from "./outbox-sender.js";

const RETRY_MS = 2500;
const TIMEOUT_MS = 15_000;

/** Whether this page came from the device, in place of the server's. */
export const isOfflinePage = "offline" in document.documentElement.dataset;

/** @param {boolean} isOffline */
export const showOffline = (isOffline) => setHidden(find(".offline-badge"), !isOffline);

/** Resolves once the server answers for this address. @param {() => boolean} [isReady] */
export async function serverIsBack(isReady = () => true) {
  for (;;) {
    await new Promise((resolve) => {
      setTimeout(resolve, RETRY_MS);
      addEventListener("online", resolve, { once: true });
    });
    await flushOutbox();
    if (!isReady()) continue;
    const options = { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT_MS) };
    const answer = await fetch(location.pathname, options).catch(() => null);
    if (answer && answer.status <= 500 && isReady()) return;
  }
}

let isLeaving = false;

/** Give way to the server's own page. */
export function returnToServer() {
  if (isLeaving) return;
  isLeaving = true;
  navigator.serviceWorker?.controller?.postMessage("coming-back");
  loadAgain();
}
