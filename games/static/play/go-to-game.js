// Navigation to a game that has just begun. Only once, or Back would bounce forward again.

import { openPlayerStore } from "../base/player-store.js";
import { playSound } from "../base/sound.js";
import { recall, remember } from "../base/storage.js";

const KEY = "followed-game";
const GAMES_KEPT = 50;
/** Lets a tab in the background finish its sound before it leaves the page. */
const SOUND_MS = 400;

/** @returns {string[]} */
const visited = () => recall(KEY, "sessionStorage") ?? [];

/** @param {string} gameId */
export function noteVisit(gameId) {
  remember(KEY, [...new Set([...visited(), gameId])].slice(-GAMES_KEPT), "sessionStorage");
}

/** @param {string} gameId */
export async function goToGameOnce(gameId) {
  await openPlayerStore();
  if (visited().includes(gameId)) return;
  noteVisit(gameId);
  if (document.hidden) playSound("alert");
  setTimeout(() => location.assign(`/play/${gameId}/`), document.hidden ? SOUND_MS : 0);
}
