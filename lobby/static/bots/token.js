// The card that shows a bot's new token.

import "../base/copy-buttons.js";
import { find, setText } from "../base/dom.js";
import { fetchThisPage, onStale } from "../base/staleness.js";

const card = find("[data-token]");

// A reload then asks for the page, and does not send the form again.
history.replaceState(null, "", location.pathname);
// Back can restore even a page that may not be stored.
addEventListener("pagehide", () => card.remove());

// The owner comes back here from connecting the bot. The whole page cannot be made again, token and all.
onStale(async () => {
  const page = await fetchThisPage();
  for (const status of document.querySelectorAll(".own-bots small")) {
    const fresh = page?.getElementById(status.id)?.textContent;
    if (fresh) setText(status, fresh);
  }
});
