// The device's cache of the server's report on the player's solo rating.

import { refresh } from "../base/device-store.js";
import { offlineCache, owner } from "../base/player-store.js";
/** @import { Report } from "./stakes.js" */
import { fetchJson } from "../base/requests.js";
import { recall, remember } from "../base/storage.js";

const NAME = "solo";
const ASKED_KEY = "solo-asked";
const FRESH_MS = 3_600_000;

/** @returns {Report} */
export const cachedReport = () =>
  offlineCache.find(NAME) ?? { at: 0, solo: null, peak: 0, games: {} };

/** Unless the copy is newer, as it is when Back has brought an old page. @param {Report} report */
export function cacheReport(report) {
  if (report.at > cachedReport().at) amendReport(report);
}

/** @param {Report} report */
export const amendReport = (report) => offlineCache.keep(NAME, report);

/** With no link, the copy stays as it is. @param {string} [gameId] one that it must tell of */
export async function fetchReport(gameId = "") {
  const report = await fetchJson(`/play/solo/?game=${gameId}`);
  if (!report) return;
  cacheReport(report);
  remember(ASKED_KEY, { owner: owner(), at: Date.now() });
  await refresh(); // a page is not told of its own writes
}

/** So that Match me knows of a sign-in, and of games on other devices, before the link is lost. */
export async function refreshReport() {
  const asked = recall(ASKED_KEY);
  if (owner() && (asked?.owner !== owner() || Date.now() - asked.at > FRESH_MS)) {
    await fetchReport();
  }
}
