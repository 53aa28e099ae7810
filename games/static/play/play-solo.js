// The play page's entry point for the player's own computer or two-player game.

import { find, pageData } from "../base/dom.js";
import { hasSentSinceRequest } from "../base/outbox-sender.js";
import { openPlayerStore } from "../base/player-store.js";
import { openSoloGame } from "./open-solo-game.js";

async function fetchWelcome() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(3000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return JSON.parse(find("#welcome", page).textContent ?? "");
}

await openPlayerStore();
// Moves that left the outbox while this page was loading are in neither, and its socket may not open.
const latest = hasSentSinceRequest() && (await fetchWelcome().catch(() => null));
openSoloGame(latest || pageData("welcome"));
