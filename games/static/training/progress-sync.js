// Keeps a puzzle's page true when the player has been busy in another tab, or on a later page.

import { hasSentSinceRequest } from "../base/outbox-sender.js";
import { fetchJson } from "../base/requests.js";
import { isAfterBack } from "../base/storage.js";

const tabs = new BroadcastChannel("puzzles");

export const tellOtherTabs = () => tabs.postMessage("changed");

/**
 * @template Progress
 * @param {string} url where the player's progress is to be had
 * @param {() => ((progress: Progress) => void)} begin called as a look starts, for what ends it
 * @returns {() => Promise<void>} looks at once
 */
export function syncProgress(url, begin) {
  async function look() {
    const end = begin();
    const progress = await fetchJson(url); // With no link, the next answer brings the same news.
    if (progress) end(progress);
  }
  tabs.addEventListener("message", look);
  addEventListener("focus", look);
  // This is also how a page returns from the back-forward cache.
  document.addEventListener("visibilitychange", () => document.hidden || look());
  if (isAfterBack() || hasSentSinceRequest()) look();
  return look;
}
