// Refreshes the parts of a page that list the player's games.

import { isOfflinePage } from "../base/offline.js";

/** Fetch the page again, for the parts of it that show the player's games. Each has an id. */
export async function showLatestGames() {
  const parts = document.querySelectorAll("[data-shows-games]");
  if (!parts.length || isOfflinePage) return;
  const text = await fetch(location.href).then(
    (response) => response.text(),
    () => "",
  );
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of parts) {
    const latest = page.getElementById(part.id);
    if (latest && !latest.isEqualNode(part)) part.replaceWith(latest);
  }
  dispatchEvent(new Event("games-shown"));
}
