// The solo report with no connection: as the server last gave it, or as for a newcomer.

/** @import { Mark, Variant } from "../board/rules.js" */
import { pageData } from "../base/dom.js";
import { offlineCache, owner } from "../base/player-store.js";
import { fetchJson } from "../base/requests.js";

/** @typedef {Record<Variant, Record<Mark, { rating: number, level: number }>>} Strengths */

const NAME = "match-me";
const FRESH_MS = 3_600_000;

/** @param {Variant} variant @param {Mark} side the player's */
export function strengthFor(variant, side) {
  /** @type {{ strengths: Strengths }} */
  const { strengths } = offlineCache.find(NAME) ?? pageData("solo");
  return strengths[variant][side];
}

/** @returns {(number | string)[]} */
export const knownBeaten = () => offlineCache.find(NAME)?.beaten ?? [];

/** @param {{ strengths: Strengths, beaten: unknown }} report fresh from the server */
export const cacheReport = ({ strengths, beaten }) =>
  offlineCache.keep(NAME, { strengths, beaten, owner: owner(), at: Date.now() });

/** So that it knows of a sign-in, and of games on other devices, before the link is lost. */
export async function refreshReport() {
  const cached = offlineCache.find(NAME);
  if (!owner() || (cached?.owner === owner() && Date.now() - cached.at < FRESH_MS)) return;
  const report = await fetchJson("/play/solo/");
  if (report) await cacheReport(report);
}
