// Registers the service worker.

import { language } from "./i18n.js";

/** Another language is another address, so the browser installs that one's pages at once. */
export const registerWorker = () =>
  navigator.serviceWorker.register(`/service-worker.js?language=${language}`);
