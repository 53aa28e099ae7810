// Refreshes the parts of a page that list the player's games.

import { isOfflinePage } from "../base/offline.js";

const listings = () => document.querySelectorAll("[data-shows-games]");

let asked = 0;
let shown = 0;

/** Fetch the page again, for the parts of it that show the player's games. Each has an id. */
export async function showLatestGames() {
  if (!listings().length || isOfflinePage) return;
  const number = ++asked;
  const text = await fetch(location.href).then(
    (response) => response.text(),
    () => "",
  );
  // A later answer may have overtaken this one.
  if (text && number > shown) {
    shown = number;
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const part of listings()) {
      const latest = page.getElementById(part.id);
      if (latest && !latest.isEqualNode(part)) part.replaceWith(latest);
    }
  }
  dispatchEvent(new Event("games-shown"));
}
