// Keeps the count of turns, and the page's lists of days games, up to date.

import { find, setHidden, setText } from "../base/dom.js";
import { formatNumber } from "../base/i18n.js";
import { fetchJson } from "../base/requests.js";
import { letSettle } from "../base/settling.js";
import { isAfterBack } from "../base/storage.js";

const LOOK_MS = 15_000;

/** Each is given the ids of the games that await the player, the most urgent first.
 * @type {Set<(awaiting: string[]) => void>} */
export const turnListeners = new Set();
let looks = 0;

export async function refreshTurns() {
  const number = ++looks;
  /** @type {{ awaiting: string[], lists: string } | null} */
  const latest = await fetchJson("/play/turns/");
  if (!latest || number !== looks) return;
  showCount(latest.awaiting.length);
  showLists(latest.lists);
  for (const listener of turnListeners) listener(latest.awaiting);
}

/** @param {number} count */
function showCount(count) {
  for (const badge of document.querySelectorAll("[data-turn-count]")) {
    setText(find("b", badge), formatNumber(count));
    setHidden(badge, !count);
  }
  navigator.setAppBadge?.(count).catch(() => null);
}

/** @param {Element} lists */
const linksIn = (lists) => [...lists.querySelectorAll("a")];
/** @param {Element} lists */
const contentOf = (lists) => `${linksIn(lists)} ${lists.textContent?.trim()}`;

const place = document.getElementById("turns");
let shown = place && contentOf(place);

/** @param {string} html */
function showLists(html) {
  const latest = document.createElement("div");
  latest.innerHTML = html;
  if (!place || contentOf(latest) === shown) return;
  shown = contentOf(latest);
  const focused = linksIn(place).find((link) => link === document.activeElement);
  if (place.querySelector("details[open]"))
    latest.querySelector("details")?.toggleAttribute("open");
  place.replaceChildren(...latest.children);
  for (const link of linksIn(place)) {
    letSettle(link);
    if (link.href === focused?.href) link.focus({ preventScroll: true });
  }
}

const look = () => document.hidden || refreshTurns();
setInterval(look, LOOK_MS);
document.addEventListener("visibilitychange", look);
addEventListener("pageshow", (showing) => isAfterBack(showing) && look());
addEventListener("online", look);
const counted = document.querySelector("[data-turn-count]")?.getAttribute("data-turn-count");
if (counted) showCount(Number(counted));
