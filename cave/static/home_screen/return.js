// How a page that starts games gives way to the server's own.

import { returnToServer, serverIsBack } from "../base/offline.js";

export async function returnWhenBack() {
  // A reload would cancel a game that is just being started.
  await serverIsBack(() => !document.querySelector("form[aria-busy]"));
  if (!location.pathname.startsWith("/offline/")) returnToServer();
}
